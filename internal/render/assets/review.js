const $ = selector => document.querySelector(selector);
const page = () => $("#page").dataset;

// made holds the ids of this tab's decisions, a list for each action, and where it was made.
const made = JSON.parse(sessionStorage.made ?? "[]");
const marker = () => localStorage.marker || page().marker || $("#marker").defaultValue;

let toastTimer;
function say(message, isBad) {
  const problem = $("dialog[open] .problem");
  if (isBad && problem) {
    problem.textContent = message;
    return;
  }
  Object.assign($("#toast"), { textContent: message, className: isBad ? "bad" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { $("#toast").textContent = ""; }, isBad ? 15000 : 4000);
}

async function ask(address, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const slow = setTimeout(() => say("Working. A run may be holding the reports."), 1500);
  try {
    const response = await fetch(address, options).catch(() => {
      throw new Error("The grader does not answer. Start grader review again, and look whether your last decision is there.");
    });
    if (!response.ok) throw Object.assign(new Error(await response.text()), { isStale: response.status === 409 });
    return response;
  } finally {
    clearTimeout(slow);
  }
}

// show swaps the page in place, which is quicker than loading it and keeps the toast.
async function show(address, isBack) {
  const url = new URL(address, document.baseURI).href;
  const fresh = new DOMParser().parseFromString(await (await ask(url)).text(), "text/html");
  const stays = url === location.href && !isBack;
  const tops = [...document.querySelectorAll(".pane")].map(pane => pane.scrollTop);
  const group = $("#group")?.selectedOptions[0].text;
  $("#page").replaceWith(fresh.querySelector("#page"));
  if (stays) {
    document.querySelectorAll(".pane").forEach((pane, i) => { pane.scrollTop = tops[i]; });
    for (const option of $("#group")?.options ?? []) option.selected = option.text === group;
    return;
  }
  if (!isBack) history.pushState(null, "", url);
  scrollTo(0, 0);
  arrive();
}

function arrive() {
  document.title = `${$("h1").textContent} · grader`;
  const chosen = document.getElementById(location.hash.slice(1));
  if (chosen?.matches("option")) chosen.selected = true;
  if ($("#marker")) $("#marker").value = marker();
  const line = $("#code aside.bad") ?? $(`#code [data-n="${pointedLine()}"]`);
  if (line) $("#code").scrollTop = line.getBoundingClientRect().top - $("#code").getBoundingClientRect().top - $("#code").clientHeight / 3;
}

function pointedLine() {
  return Number($("#repair [data-n]")?.dataset.n ?? $("#code .flagged")?.dataset.n ?? 0);
}

// Actions take turns, so that each is made on the page that the one before has left.
let turn = Promise.resolve();
let pending = 0;
let isLeaving = false;
function inTurn(action) {
  document.body.ariaBusy = ++pending > 0;
  turn = turn.then(action).catch(async error => {
    if (error.isStale) {
      // What the marker has typed stays, on top of the page as it is now.
      const dialog = $("dialog[open]");
      dialog?.close();
      await show(location.href).catch(() => {});
      if (dialog && $(`#${dialog.id}`)) {
        $(`#${dialog.id}`).replaceWith(dialog);
        dialog.showModal();
      }
    }
    say(error.message, true);
  }).finally(() => { document.body.ariaBusy = --pending > 0; });
}

async function decide(decision, goesOn) {
  // A line, or a copy, is of one program.
  const group = !decision.line && !decision.files && $("#group")?.value;
  const answer = await (await ask("decide" + location.search, { ...decision, by: marker(), items: JSON.parse(group || page().self) })).json();
  made.push({ ids: answer.ids, at: location.href });
  sessionStorage.made = JSON.stringify(made.slice(-100));
  await show(goesOn && !answer.stay ? answer.next : location.href);
  say(answer.message);
}

async function undo(ids, at) {
  const answer = await (await ask("undo", { ids })).json();
  await show(at);
  say(answer.message);
}

const files = () => [...document.querySelectorAll("#edit textarea")].map(area => ({ name: area.dataset.name, source: area.value }));

const actions = {
  confirm: () => decide({ confirm: true }, true),
  waive: button => decide({ waive: button.dataset.rules.trim().split(" ") }, true),
  accept: () => decide({ accept: true }, true),
  wording(button) {
    const rows = [...document.querySelectorAll("#wording input")].flatMap((box, i) => box.checked ? [i + 1] : []);
    return rows.length ? decide({ wording: button.dataset.state, rows }, true) : say("Tick the rows that you are ruling on.", true);
  },
  clear: () => $("[data-filled]:not(:has([aria-checked=true]))") && !$("#mark .notice") ? show(page().next || page().list) : decide({ rubric: [] }, true),
  rubric(button) {
    const given = [...document.querySelectorAll("[data-item]")].filter(item => (item.ariaChecked === "true") !== (item.dataset.item === button.dataset.item));
    return decide({ rubric: given.map(item => item.dataset.item) });
  },
  remove: button => undo([button.dataset.id], location.href),
  undo() {
    const last = made.pop();
    sessionStorage.made = JSON.stringify(made);
    const own = [...document.querySelectorAll("[data-id]")].findLast(button => button.dataset.by === marker());
    if (last) return undo(last.ids, last.at);
    if (own) return actions.remove(own);
    say("There is nothing of yours to undo here.");
  },
  group() { $("#group").selectedIndex = ($("#group").selectedIndex + 1) % $("#group").length; },
  close: () => $("dialog[open]").close(),
  async try() {
    $("#edit .problem").textContent = "";
    $("#trial").innerHTML = await (await ask("try" + location.search, { items: JSON.parse(page().self), files: files(), cost: $("#edit [name=cost]").value })).text();
  },
};

function open(name, fields = {}) {
  const dialog = $(`#${name}`);
  for (const [field, value] of Object.entries(fields)) dialog.querySelector(`[name=${field}]`).value = value;
  dialog.showModal();
  const area = dialog.querySelector("textarea");
  if (area && area.value === area.defaultValue) {
    const line = Number($("#code aside.bad")?.previousElementSibling.dataset.n ?? pointedLine());
    const at = area.value.split("\n").slice(0, Math.max(line, 1)).join("\n").length;
    area.setSelectionRange(at, at);
    area.scrollTop = (line - 8) * parseFloat(getComputedStyle(area).lineHeight);
  }
}

document.addEventListener("click", event => {
  const target = event.target.closest("a[href], button, #code [data-n]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.matches("a") && !target.getAttribute("href").startsWith("reports/")) {
    event.preventDefault();
    // By its turn the page may be another, whose own link is meant.
    isLeaving = true;
    inTurn(() => show((target.dataset.key && $(`a[data-key="${target.dataset.key}"]`) || target).href));
  } else if (target.dataset.open && !pending) {
    open(target.dataset.open);
  } else if (target.dataset.n && event.clientX - target.getBoundingClientRect().left < 48) {
    open("comment", { line: target.dataset.n, file: target.closest("[data-file]").dataset.file });
  } else if (target.dataset.do && (!pending || target.dataset.do === "rubric" && !isLeaving)) {
    // No decision is queued for a result that has not been seen.
    isLeaving = target.dataset.do !== "rubric";
    inTurn(() => actions[target.dataset.do](target));
  }
});

document.addEventListener("submit", event => {
  event.preventDefault();
  const dialog = event.target.closest("dialog");
  if (!dialog || pending) return;
  const decision = Object.fromEntries(new FormData(event.target));
  if (dialog.id === "edit") decision.files = files();
  inTurn(() => decide(decision, dialog.id === "score" || dialog.id === "edit"));
});

document.addEventListener("change", event => {
  if (event.target.id === "marker") localStorage.marker = event.target.value.trim();
  if (event.target.id === "group") event.target.blur();
  if (event.target.closest("#filters")) {
    const chosen = [...new FormData($("#filters"))].filter(([, value]) => value);
    inTurn(() => show("./?" + new URLSearchParams(chosen)));
  }
});

// Tools that type for people send the character even if its key has been taken.
let isTaken = false;
document.addEventListener("keypress", event => { if (isTaken) event.preventDefault(); });
document.addEventListener("keydown", event => {
  isTaken = false;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && $("#edit[open]")) $("[data-do=try]").click();
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select") || event.key === "Enter" && event.target !== document.body;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("dialog[open]")) return;
  const target = [...document.querySelectorAll("[data-key]")].find(element => element.dataset.key.split(" ").includes(event.key));
  if (target) {
    isTaken = true;
    event.preventDefault();
    target.click();
  }
});

addEventListener("popstate", () => inTurn(() => show(location.href, true)));
arrive();
