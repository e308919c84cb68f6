/** Signals that end with others. Safari has had `AbortSignal.any` only since 17.4. */

/** Returns a controller that is also aborted when `parent` is. */
export function linked(parent) {
  const controller = new AbortController();
  if (parent?.aborted) controller.abort();
  parent?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  return controller;
}

/** Returns a source of signals, each of which ends the one before it. All end with `parent`. */
export function turns(parent) {
  let latest;
  return () => {
    latest?.abort();
    latest = linked(parent);
    return latest.signal;
  };
}
