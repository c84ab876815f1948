// The Practise tab. The page keeps only the student's moves, and the engine says where they lead.
import { answerBox, verdictNote } from "./check.js";
import { announce, byId, element, typeset } from "./dom.js";
import { ask } from "./engine.js";
import { showError, wentWell } from "./errors.js";
import { keep, problemInUse, work } from "./state.js";

let about, asking;
let moved = false;

export const request = () => work.practice;

export function show(reply) {
  const { title, opening, done, question, talk, summary, fault } = reply;
  if (about !== reply.about) byId("practice-opening").replaceChildren(typeset(opening));
  about = reply.about;
  if (work.practice.about === about) work.practice.moves = reply.moves;
  keep();
  byId("practice-title").textContent = title;
  byId("practice-done").replaceChildren(...done.map(doneStep));
  byId("question").hidden = !question;
  byId("practice-summary").hidden = Boolean(question);
  byId("practice-summary").textContent = summary;
  const movedOn = asking !== `${about} ${question?.number}`;
  asking = `${about} ${question?.number}`;
  if (question && movedOn) pose(question);
  const remarks = talk.map(({ isError, html }) => element("li", { class: isError && "is-error" }, typeset(html)));
  byId("question-talk").replaceChildren(...remarks);
  if (moved) {
    (question ? byId("question-answer") : byId("practice-summary")).focus({ preventScroll: true });
    byId(question ? "question" : "practice-summary").scrollIntoView({ block: "nearest" });
    announce(reply.spoken);
  }
  if (fault) showError(fault, "practice");
  moved = false;
}

function doneStep({ html, verdict }) {
  return element("li", {}, typeset(html), verdict && verdictNote(verdict));
}

function pose(question) {
  byId("question-count").textContent = `Step ${question.number} of ${question.total}`;
  Object.assign(byId("question-progress"), { max: question.total, value: question.number - 1 });
  byId("question-label").replaceChildren(question.name || typeset(question.symbol));
  byId("question-symbol").replaceChildren(typeset(question.symbol && `${question.symbol} =`));
  const box = answerBox("question-answer", question, "");
  box.setAttribute("aria-describedby", "question-count");
  byId("question-box").replaceChildren(box);
}

/** `replace` puts another problem in place of this one. */
export function watch(refresh, replace) {
  const move = (kind, text = "") => {
    if (moved) return; // a double click must not answer the next question too
    const earlier = work.practice.about === about ? work.practice.moves : [];
    work.practice = { about, moves: [...earlier, [kind, text]] };
    moved = true;
    refresh().then(() => (moved = false));
  };
  byId("question").addEventListener("submit", (event) => {
    event.preventDefault();
    const box = byId("question-answer");
    if (box.value.trim()) move("answer", box.value);
    else box.focus();
  });
  for (const button of document.querySelectorAll("[data-move]")) {
    button.addEventListener("click", () => move(button.dataset.move));
  }
  byId("restart").addEventListener("click", () => {
    work.practice = { about, moves: [] };
    asking = null;
    refresh();
  });
  byId("fresh").addEventListener("click", async () => {
    const seed = String(crypto.getRandomValues(new Uint32Array(1))[0]);
    const reply = await ask({ action: "fresh", problem: problemInUse(), seed });
    if (wentWell(reply, "practise", "fresh")) replace(reply.problem, "Here is a problem like yours, with fresh numbers.");
  });
}
