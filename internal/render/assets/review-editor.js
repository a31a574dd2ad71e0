// This file is the editor for a copy of a program.

const areas = () => all("#edit textarea");
const shownArea = () => areas().find(area => !area.parentElement.hidden);
const copy = () => ({ files: areas().map(area => area.value), cost: $("#edit [name=cost]").value });

// The trial that is on show remembers the copy that it is of.
const isTried = () => $("#trial").dataset.of === JSON.stringify(copy());

function refreshEditor() {
  for (const [i, area] of areas().entries()) {
    area.previousElementSibling.textContent = area.value.split("\n").map((_, n) => n + 1).join("\n");
    area.previousElementSibling.scrollTop = area.scrollTop;
    all("#edit [role=tab]")[i]?.classList.toggle("changed", area.value !== area.defaultValue);
  }
  $("#edit").classList.toggle("tried", isTried());
  // A copy is tried before it needs a reason.
  $("#edit form").noValidate = !isTried();
}

function showFile(place) {
  areas().forEach((area, i) => { area.parentElement.hidden = i !== place; });
  all("#edit [role=tab]").forEach((tab, i) => { tab.ariaSelected = i === place; });
  shownArea().focus();
  refreshEditor();
}

// linesAbove is how many are in view above the line that the editor opens at.
const linesAbove = 8;

function openEditor() {
  const pointed = pointedLine();
  const { source, line } = pointed ? placeOf(pointed) : { source: 0, line: 1 };
  const area = areas()[source];
  const at = area.value.split("\n").slice(0, line).join("\n").length;
  area.setSelectionRange(at, at);
  showFile(source);
  area.scrollTop = (line - linesAbove) * parseFloat(getComputedStyle(area).lineHeight);
}

// type keeps the browser's own undo, which setting the value would lose.
const type = text => document.execCommand(text ? "insertText" : "delete", false, text);

const indentOf = area => area.defaultValue.match(/^(\t| {2,8})(?=[^\s*])/m)?.[1] ?? "    ";
const lineStart = (area, at) => area.value.slice(0, at).lastIndexOf("\n") + 1;

function indent(area, isOutwards) {
  const { selectionStart: start, selectionEnd: end, value } = area;
  const unit = indentOf(area);
  if (start === end && !isOutwards) return type(unit);
  const from = lineStart(area, start);
  const to = (value + "\n").indexOf("\n", Math.max(start, end - 1));
  const lines = value.slice(from, to);
  const changed = isOutwards ? lines.replace(new RegExp(`^(\t| {1,${unit.length}})`, "gm"), "") : lines.replace(/^(?=.)/gm, unit);
  if (changed === lines) return;
  area.setSelectionRange(from, to);
  type(changed);
  const caret = Math.max(from, start + changed.length - lines.length);
  area.setSelectionRange(...start === end ? [caret, caret] : [from, from + changed.length]);
}

function breakLine(area) {
  const before = area.value.slice(lineStart(area, area.selectionStart), area.selectionStart);
  type("\n" + before.match(/^[ \t]*/)[0] + (before.trimEnd().endsWith("{") ? indentOf(area) : ""));
}

// editorKey returns what a key does in the editor, if that is not what the browser would do.
function editorKey({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const step = altKey && { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step) return () => showFile((areas().indexOf(shownArea()) + step + areas().length) % areas().length);
  if (key === "Enter" && (ctrlKey || metaKey)) return () => press($("[data-do=try]"), key);
  if (!target.matches("textarea") || ctrlKey || metaKey || altKey) return null;
  return { Tab: () => indent(target, shiftKey), Enter: () => breakLine(target) }[key];
}

document.addEventListener("input", event => { if (event.target.closest("#edit")) refreshEditor(); });
document.addEventListener("scroll", event => {
  if (event.target.matches?.("#edit textarea")) event.target.previousElementSibling.scrollTop = event.target.scrollTop;
}, true);
