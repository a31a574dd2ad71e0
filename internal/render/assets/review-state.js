// The page is in one state at a time, and a key is taken only where this table says so.
//
//   ready     What is on the screen has been seen. Every key acts.
//   choosing  Items of the rubric have been pressed, and are about to be saved as one decision.
//   waiting   A request is under way. No key acts.
//   arriving  Something new has been drawn, too lately to have been read. Only links act.
//   stopped   A refusal or a question is up. Only its own keys act.

const $ = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const page = () => $("#page").dataset;
const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));

// These are in milliseconds. A double press is quicker than timeToSee, and typing has no gap as long as typingGap.
const timeToSee = 400;
const typingGap = 600;

let state = "waiting";
function enter(next) {
  state = document.body.dataset.state = next;
  document.body.ariaBusy = next !== "ready" && next !== "stopped";
}

let toastTimer;
function say(message) {
  $("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { $("#toast").textContent = ""; }, 6000);
}

// lastTaken is the last key that acted. The ones in missed have not, and may have been meant to.
let lastTaken = "";
let missed = [];
let ignoredAt = -Infinity;

// ignore is for a key that cannot act now. Nothing is lost with a second press of one key, or with a link.
function ignore(key, isLink) {
  ignoredAt = performance.now();
  if (missed.length || key !== lastTaken && !isLink) missed.push(key);
}

// untilSeen waits until what is new has been on the screen a moment, and any typing has ended.
async function untilSeen(isNew) {
  enter("arriving");
  if (isNew) {
    await new Promise(requestAnimationFrame);
    await sleep(timeToSee);
  }
  while (performance.now() - ignoredAt < typingGap) await sleep(50);
}

let giveAnswer;

// stop holds every key until the marker has answered, and resolves to true if they agree to a question.
async function stop(message, isQuestion) {
  $("#stop p").textContent = message;
  $("#stop [value=yes]").hidden = !isQuestion;
  $("#stop [value=yes]").dataset.key = isQuestion ? "y" : "";
  $("#stop [value=no] span").textContent = isQuestion ? "No" : "Go on";
  $("#stop").showModal();
  // On a button, the space or the Enter of a sentence would be an answer.
  $("#stop p").focus();
  await untilSeen(true);
  if (missed.length) $("#stop p").append("\n\n", missedKeys());
  enter("stopped");
  const agrees = await new Promise(resolve => { giveAnswer = resolve; });
  $("#stop").close();
  enter("waiting");
  return agrees;
}

function missedKeys() {
  const keys = missed.splice(0).map(key => ({ Enter: "↵", Tab: "⇥" })[key] ?? key).join("");
  return `The page was not ready for “${keys}”, so that has done nothing.`;
}

let turn = 0;

// act does one thing, which is the only way out of the state ready and back into it. The
// work resolves to false if it has left nothing new to read.
async function act(work) {
  const own = ++turn;
  enter("waiting");
  const isNew = await work().catch(recover) !== false;
  await untilSeen(isNew);
  // A link may have been followed meanwhile.
  if (own !== turn) return;
  if (missed.length) await stop(missedKeys());
  enter("ready");
}

// recover shows why something failed, over the page as it is now. No key acts until it has that page.
async function recover(problem) {
  const failure = () => redraw().then(note => ({ note }), error => ({ error }));
  let { note, error } = await failure();
  await stop([problem.message, note].filter(Boolean).join("\n\n"));
  while (error) {
    ({ note, error } = await failure());
    if (error || note) await stop(error?.message ?? note);
  }
}
