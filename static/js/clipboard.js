/** Copy a field's text. Returns whether it worked. @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // There is no clipboard object over plain HTTP. At worst the text is left selected.
    field.select();
    return document.execCommand("copy");
  }
}
