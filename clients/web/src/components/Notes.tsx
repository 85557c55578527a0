interface Props {
  on: { notes?: string; gm_notes?: string };
}

/** The notes on the table or on a card. The service sends the GM's to the GM alone. */
export function Notes({ on: { notes, gm_notes } }: Props) {
  return (
    <>
      {notes && (
        <p class="notes prose" dir="auto">
          {notes}
        </p>
      )}
      {gm_notes && (
        <div class="notes gm-notes">
          <b>GM's notes · only you see these</b>
          <p class="prose" dir="auto">
            {gm_notes}
          </p>
        </div>
      )}
    </>
  );
}
