// This notes what was on a review's screen at each request. It reads the page as a person
// would, and none of the page's own state. The notes are the type sighting in the tests.
(() => {
  const text = selector => document.querySelector(selector)?.textContent ?? "";
  const student = who => who.split(" ")[2];
  function marks() {
    const members = [...document.querySelectorAll("#members tbody tr")];
    if (members.length) return Object.fromEntries(members.map(row => [student(row.querySelector("a").textContent), row.querySelector("strong").textContent]));
    return { [student(text("h1"))]: text("#mark .mark").split(" ")[0] };
  }
  function note(id, fields) {
    const sightings = JSON.parse(sessionStorage.sightings ?? "{}");
    sightings[id] = { ...fields, ...sightings[id], id };
    sessionStorage.sightings = JSON.stringify(sightings);
  }

  let subject = "", since = 0, underWay = 0, atKey, answered;
  new MutationObserver(changes => {
    const now = Object.keys(marks()).join();
    if (now !== subject) [subject, since] = [now, performance.now()];
    if (answered && changes.some(change => change.target.id === "toast" && change.addedNodes.length)) {
      note(answered, { said: text("#toast") });
      answered = null;
    }
  }).observe(document.body, { childList: true, subtree: true });

  addEventListener("keydown", () => {
    // A rubric is decided from its first key on.
    if (document.querySelector("#rubric.unsaved")) return;
    const told = text("dialog[open] #why") || text("#last");
    atKey = { marker: text("#marker").replace("Marking as ", ""), marks: marks(), age: performance.now() - since, wasBusy: underWay > 0, told };
  }, true);

  const send = fetch;
  window.fetch = async (address, options) => {
    const id = options?.body && JSON.parse(options.body).id;
    answered = null;
    if (id) note(id, atKey);
    underWay++;
    const response = await send(address, options).finally(() => underWay--);
    if (id) note(id, { status: response.status });
    if (response.ok && id && !(await response.clone().json()).agree) answered = id;
    return response;
  };
  return true;
})()
