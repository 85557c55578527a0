import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { Connection } from "../connection/Connection";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // Closing it on unmount fires `close` too, by when another dialog may be open.
  const closed = () => {
    if (ref.current?.isConnected) onClose();
  };
  useLayoutEffect(() => {
    const [dialog, opener] = [ref.current, document.activeElement];
    dialog?.showModal();
    const first =
      "input[type=radio]:checked, input:not([type=radio], [readonly]), select, textarea, [type=submit]";
    const fields = dialog?.querySelectorAll<HTMLElement>(first) ?? [];
    [...fields].find((each) => !each.closest("details"))?.focus();
    return () => {
      dialog?.close();
      // The move may have taken away the button that opened it.
      setTimeout(() => {
        if (opener?.isConnected === false) refocus();
      });
    };
  }, []);
  return (
    <dialog
      ref={ref}
      class="paper"
      aria-labelledby={titleId}
      // After Escape, `close` comes a frame late, and would close a form that was opened again.
      onCancel={({ target }) => target === ref.current && onClose()}
      onClose={closed}
      onInvalidCapture={unfold}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="quiet close" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </header>
      {children}
      <Connection isInDialog />
    </dialog>
  );
}

/** A browser says nothing of a bad value that is in a folded section. */
function unfold({ target }: Event): void {
  (target as Element).closest("details")?.setAttribute("open", "");
}

/** Moves the keyboard focus to a fallback when the focused element was removed. */
export function refocus(): void {
  if (document.activeElement !== document.body) return;
  document.getElementById("turn")?.focus({ preventScroll: true });
}
