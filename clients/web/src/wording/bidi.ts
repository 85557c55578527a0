/**
 * Keeps English sentences left to right, whatever names they hold. Importing this isolates each
 * right-to-left run in all text that is rendered, the service's summaries included. What a player
 * wrote, shown by itself in `<bdi>` or under `dir="auto"`, keeps its own direction.
 */

import { type ComponentChildren, Fragment, h, options } from "preact";

const RTL =
  "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
/** These would reach past the name that holds them. */
const CONTROLS = "\\u200f\\u202a-\\u202e\\u2066-\\u2069";
/** A run goes on over spaces, punctuation and a number that stands as a word. */
const RUN = new RegExp(`([${RTL}](?:(?:[^\\p{L}\\p{N}:;()→·]| \\d+(?= ))*?[${RTL}])*\\p{M}*)`, "u");
const HAS_RTL = new RegExp(`[${RTL}${CONTROLS}]`, "u");
const CONTROL = new RegExp(`[${CONTROLS}]`, "gu");

function isolated(children: ComponentChildren, isTextOnly: boolean): ComponentChildren {
  if (Array.isArray(children)) {
    return children.map((child: ComponentChildren) => isolated(child, isTextOnly));
  }
  if (typeof children !== "string" || !HAS_RTL.test(children)) return children;
  const parts = children.replace(CONTROL, "").split(RUN);
  if (isTextOnly) return parts.map((it, nth) => (nth % 2 ? `\u2067${it}\u2069` : it)).join("");
  // One element round them all, so that a flex or grid parent still has one item.
  const runs = parts.map((part, nth) => (nth % 2 ? h("bdi", null, part) : part));
  return h("bdi", { dir: "ltr" }, runs);
}

const earlier = options.vnode?.bind(options);
options.vnode = (vnode) => {
  const { type } = vnode;
  const props: { dir?: string; children: ComponentChildren } = vnode.props;
  const isElement = typeof type === "string" && type !== "bdi" && type !== "textarea";
  if ((isElement || type === Fragment) && props.dir !== "auto" && props.children) {
    props.children = isolated(props.children, type === "option");
  }
  earlier?.(vnode);
};
