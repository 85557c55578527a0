/** Undoing what phones, chats and word processors do to text that is typed or copied. */

/** With ASCII dashes and quotes, composed accents, and no invisible marks. */
export function plainText(text: string): string {
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .replace(/\p{Dash}/gu, "-")
    .replace(/[\u2018\u2019\u02bc]/g, "'")
    .replace(/[\u201c-\u201e]/g, '"');
}

/** Equal for two spellings of one name. */
export function matchKey(name: string): string {
  return plainText(name).toLowerCase().replace(/\s+/g, " ").trim();
}
