// Every key, click and form comes through press, which is where the state is obeyed.

const actionOf = control => control.dataset.do ?? (control.matches("a") ? "go" : control.matches("form") ? "filter" : control.dataset.open ? "open" : "annotate");

// These record nothing, so they need no marker's name.
const isLooking = control => ["go", "filter", "find", "pane"].includes(actionOf(control)) || control.closest("#name, #stop");

function allows(control) {
  switch (state) {
    case "ready": return true;
    case "choosing": return "joins" in control.dataset || actionOf(control) === "annotate";
    case "arriving": return actionOf(control) === "go" && !missed.length && !$("dialog[open]");
    case "stopped": return Boolean(control.closest("#stop"));
    default: return false;
  }
}

// press is given the control that a key stands for, or none if the key means nothing here.
function press(control, key) {
  if (control && actionOf(control) === "pane") return actions.pane(control);
  if (state === "choosing") clearTimeout(rubricTimer);
  if (control && allows(control)) {
    lastTaken = key;
    return page().marker || isLooking(control) ? actions[actionOf(control)](control) : open("name");
  }
  if (state === "stopped") return;
  if (state === "choosing") saveRubric();
  if (state === "ready") {
    // This may be the start of a sentence that was meant for a form.
    lastTaken = key;
    act(async () => say(`“${key}” does nothing on this page.`));
  }
  ignore(key, control?.matches("a"));
}

// A click on a line of the source counts within this many pixels of its left edge, where its number is.
const numberWidth = 48;

document.addEventListener("click", event => {
  const control = event.target.closest("a[href]:not([target]), button[data-do], button[data-open], #code [data-file] [data-n]");
  const isOnCode = control?.dataset.n && event.clientX - control.getBoundingClientRect().left >= numberWidth;
  const isForNewTab = control?.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey);
  if (!control || isOnCode || isForNewTab) return;
  event.preventDefault();
  if (control.dataset.do === "submit" && !control.form.noValidate && !control.form.reportValidity()) return;
  press(control, control.dataset.key?.split(" ")[0] ?? "Enter");
});

document.addEventListener("submit", event => {
  event.preventDefault();
  press(event.target, "Enter");
});

// A filter only chooses what to look at, so it need not wait until the last list has been read.
document.addEventListener("change", event => {
  if (event.target.closest("#filters") && state !== "waiting") actions.filter($("#filters"));
});

// keyAction returns what the page does with a key, or nothing if that is left to the browser.
function keyAction(event) {
  const { key } = event;
  // A form that has just closed keeps the focus until the page is next drawn.
  const target = event.target.closest("dialog:not([open])") ? document.body : event.target;
  const takesText = state === "ready" || state === "stopped" || $("#edit.trying") && !$("#stop[open]");
  const inEditor = takesText && $("#edit[open]") && !$("#stop[open]") && editorKey(event);
  if (inEditor) return inEditor;
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const scope = $("#stop[open]") ?? $("dialog[open]") ?? $("#page");
  const control = [...scope.querySelectorAll("[data-key]")].find(element => element.dataset.key.split(" ").includes(key));
  const isText = key.length === 1 || key === "Enter";
  if (key === "Escape" && !takesText) return () => {};
  if (key === "Escape" && target.matches("#find input")) return () => { target.blur(); $("#code")?.focus(); };
  if (scope.matches("dialog") && !takesText) return isText && (() => ignore(key));
  // A key that is held down would act on whatever came next.
  if (event.repeat && (control || key === "Enter") && !target.matches("textarea, input:not([list])")) return () => {};
  const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
  const isOwnEnter = key === "Enter" && target.matches("a, button, summary");
  if (isTyping || isOwnEnter) return null;
  if (control) return () => press(control, key);
  // The space bar scrolls, unless it is among text that has been missed.
  const isStray = key === " " ? missed.length > 0 : key.length === 1 && !scope.matches("dialog");
  return isStray && (() => press(null, key));
}

// Tools that type for people send the character even if its key has been taken.
let isTaken = false;
document.addEventListener("keypress", event => { if (isTaken) event.preventDefault(); });
document.addEventListener("keydown", event => {
  const action = !event.isComposing && event.key && keyAction(event);
  isTaken = Boolean(action);
  if (action) {
    event.preventDefault();
    action();
  }
});

addEventListener("popstate", () => location.reload());
addEventListener("beforeunload", event => { if (state === "choosing") event.preventDefault(); });

arrive();
if (page().marker) act(async () => {});
else open("name");
