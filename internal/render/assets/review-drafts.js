// What is typed into a form is kept in the browser until it has been recorded.

const fieldsOf = dialog => [...dialog.querySelectorAll("input, textarea, select")];
const draftName = dialog => `draft ${page().draft} ${dialog.id} ${page().marker}`;

function keepDraft(dialog) {
  localStorage[draftName(dialog)] = JSON.stringify(fieldsOf(dialog).map(field => field.value));
}

function restoreDraft(dialog) {
  const values = JSON.parse(localStorage[draftName(dialog)] ?? "[]");
  fieldsOf(dialog).forEach((field, i) => { field.value = values[i] ?? field.value; });
}

function dropDraft(dialog) {
  localStorage.removeItem(draftName(dialog));
}

document.addEventListener("input", event => {
  const dialog = event.target.closest("dialog[data-draft]");
  if (dialog) keepDraft(dialog);
});
