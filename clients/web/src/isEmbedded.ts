/**
 * Whether this page plays on a seat that its parent lends it. Any site can be that parent, so the
 * page stores under names of its own, and never sees this browser's seats, create key or moves.
 * A page with no `#app` has loaded this bundle for its exports, and is lent nothing.
 */
export const isEmbedded =
  new URLSearchParams(location.search).has("embedded") && document.getElementById("app") !== null;
