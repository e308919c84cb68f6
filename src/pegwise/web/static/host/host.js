/** Which host this page has. `make site` changes the mark in index.html. */
export const hasServer = document.documentElement.dataset.host === "server";
