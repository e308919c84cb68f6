/** Addresses. Ids stand after the #, so no other site is sent them. */
export const hashOf = (route) => `#/${route}`;
export const linkTo = (route) => new URL(hashOf(route), location.href).href;

export function go(route) {
  if (location.hash === hashOf(route)) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hashOf(route);
}

/** The same, from a page that only leads on and so has no place in the history. */
export function forward(route) {
  location.replace(hashOf(route));
}
