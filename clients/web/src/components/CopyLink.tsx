import { useRef, useState } from "preact/hooks";

export function CopyLink({ label, link }: { label: string; link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [said, setSaid] = useState<{ link: string; words: string }>();

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setSaid({ link, words: "Copied." });
    } catch {
      // A page on plain HTTP has no clipboard.
      setSaid({ link, words: "The link is selected: copy it from there." });
    }
  }

  return (
    <div class="copy-link">
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={link}
        onFocus={(e) => e.currentTarget.select()}
      />
      <button type="button" onClick={() => void copy()}>
        Copy link
      </button>
      <small role="status">{said?.link === link && said.words}</small>
    </div>
  );
}
