// This file has what keys and buttons do, once the state allows them.

// follow shows what the server has done, and the page that it leads to.
async function follow(reply) {
  say(reply.message);
  return draw(reply.page || await get(reply.address), reply.address);
}

// chosen returns the items of the rubric that have been pressed and not saved.
function chosen() {
  if (!$("#rubric.unsaved")) return {};
  const places = checked => all(`[data-pressed][aria-checked=${checked}]`).map(item => Number(item.dataset.item));
  return { rubric: { give: places(true), take: places(false) } };
}

// Whatever is decided takes along the items that have been chosen.
const record = decision => post("decide", { ...decision, ...chosen() });

async function decide(decision) {
  await follow(await record(decision));
}

// timeToChoose is how many milliseconds the rubric waits for a further item.
const timeToChoose = 800;
let rubricTimer;

const saveRubric = () => act(async () => follow(await record({})));

function awaitMoreItems() {
  enter("choosing");
  rubricTimer = setTimeout(saveRubric, timeToChoose);
}

function choose(items, isGiven) {
  for (const item of items) {
    item.ariaChecked = isGiven;
    item.dataset.pressed = "";
  }
  $("#rubric").classList.add("unsaved");
  awaitMoreItems();
}

async function undo(request) {
  let reply = await post("undo", request);
  if (reply.agree && !await stop(reply.message, true)) return show(location.href);
  if (reply.agree) reply = await post("undo", { ...request, agree: reply.agree });
  await follow(reply);
}

// inForm leaves a mistake in the form that has it, where no key is a shortcut.
async function inForm(dialog, work) {
  const problem = dialog.querySelector(".problem");
  problem.textContent = "";
  try {
    return await work();
  } catch (error) {
    if (error.status !== badRequest || !dialog.isConnected) throw error;
    problem.textContent = error.message;
    return false;
  }
}

const tryCopy = () => inForm($("#edit"), async () => {
  const tried = copy();
  // A trial records nothing, so the marker may go on typing.
  $("#edit").classList.add("trying");
  $("#edit [name=reason]").focus();
  try {
    const reply = await post("try", tried);
    $("#trial").replaceChildren(...parse(reply.page).body.childNodes);
    $("#trial").dataset.of = JSON.stringify(tried);
    refreshEditor();
    await sleep(timeToSee);
  } finally {
    $("#edit").classList.remove("trying");
  }
  return false;
});

function submit(dialog) {
  const fields = Object.fromEntries(new FormData(dialog.querySelector("form")));
  if (dialog.id === "name") {
    setCookie("grader-marker", fields.name.trim());
    return act(() => show(location.href));
  }
  if (dialog.id === "edit" && !isTried()) return act(tryCopy);
  act(() => inForm(dialog, async () => {
    const reply = await record(dialog.id === "edit" ? { ...fields, ...copy() } : fields);
    dropDraft(dialog);
    return follow(reply);
  }));
}

function open(name, fields = {}) {
  const dialog = $(`#${name}`);
  restoreDraft(dialog);
  for (const field of fieldsOf(dialog)) field.value = fields[field.name] ?? field.value;
  enter("ready");
  dialog.showModal();
  if (name === "edit") openEditor();
  else fieldsOf(dialog)[0].select();
}

// Items that were chosen before a form was opened are saved even if the form is not.
document.addEventListener("close", () => { if (state === "ready" && $("#rubric.unsaved") && !$("dialog[open]")) saveRubric(); }, true);

const actions = {
  confirm: () => act(() => decide({ confirm: true })),
  waive: button => act(() => decide({ waive: button.dataset.rules.trim().split(" ") })),
  accept: button => act(() => decide({ accept: true, confirm: "confirms" in button.dataset })),
  wording(button) {
    const rows = all("#wording input").flatMap((box, i) => box.checked ? [i + 1] : []);
    if (rows.length) act(() => decide({ wording: button.dataset.state, rows }));
    else say("Tick the rows that you are ruling on.");
  },
  item: button => choose([button], button.ariaChecked !== "true"),
  // A group's members keep their own items.
  clear: () => choose($("#members") ? [] : all("[data-item]"), false),
  undo: button => act(() => undo(button.dataset.reference ? { undo: button.dataset.reference } : { last: page().last })),
  go: link => act(() => $("#rubric.unsaved") ? decide({ next: true }) : show(link.href)),
  open: button => open(button.dataset.open),
  annotate: line => open("comment", placeOf(line)),
  submit: button => submit(button.closest("dialog")),
  try: () => act(tryCopy),
  file: tab => showFile(all("#edit [role=tab]").indexOf(tab)),
  revert() {
    $("#edit form").reset();
    dropDraft($("#edit"));
    showFile(0);
  },
  close: button => button.closest("dialog").close(),
  answer: button => giveAnswer(button.value === "yes"),
  find: () => $("#find input").select(),
  pane: button => $(button.dataset.pane).focus(),
  filter: form => act(() => show("./?" + new URLSearchParams([...new FormData(form)].filter(([, value]) => value)))),
};
