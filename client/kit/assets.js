/** Finds and loads the page's own files, wherever the server is mounted. */

import { h } from "./dom.js";

/** The site's root, sub-path included. This file is served at `static/kit/assets.js`. */
export const ROOT = new URL("../../", import.meta.url);

/** @param {string} path relative to the site's root, as in `api/games` */
export function urlOf(path) {
  return new URL(path, ROOT).href;
}

/** @type {Map<string, Promise<void>>} */
const styles = new Map();

/**
 * @param {string} path relative to the client folder, as in `games/uno/style.css`
 * @returns {Promise<void>}
 */
export function loadStyle(path) {
  let loading = styles.get(path);
  if (!loading) {
    loading = new Promise((resolve, reject) => {
      const link = h("link", { rel: "stylesheet", href: urlOf(`static/${path}`) });
      link.onload = () => resolve();
      link.onerror = () => {
        styles.delete(path);
        link.remove();
        reject(new Error(`Could not load ${path}`));
      };
      document.head.append(link);
    });
    styles.set(path, loading);
  }
  return loading;
}
