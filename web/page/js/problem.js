// The form in which the problem is set.
import { byId, element, refill, setup } from "./dom.js";
import { field } from "./fields.js";
import { LONGEST_TEXT, drawFile, takeFile, watchFiles } from "./files.js";
import { drawGrid, watchGrid } from "./grid.js";
import { calculation, work } from "./state.js";

const TYPING_PAUSE = 450;
const form = byId("problem");
const drawn = new Map();
let columns = [];

export function drawProblem() {
  const { problem } = work;
  drawn.clear();
  form.elements.source.value = problem.source;
  byId("pasted").value = problem.text;
  drawFile();
  drawGrid();
  drawFields();
  // An option that is in force must not be out of sight.
  for (const details of form.querySelectorAll("details")) {
    details.open ||= [...details.querySelectorAll("[data-field]")].some(({ dataset }) => problem.choices[dataset.field]);
  }
}

/** Takes what the engine found in the data: their columns, and which of them the calculation is to use. */
export function showColumns(found) {
  columns = found.columns ?? [];
  Object.assign(work.problem.choices, found.choices);
  byId("found").textContent = found.description ?? "";
  drawFields();
}

function drawFields() {
  const { problem } = work;
  const { choices } = problem;
  const { fields, forms, name } = calculation();
  const summary = problem.source === "figures";
  const chosenForm = forms.find((each) => each.name === problem.form) ?? forms[0];
  for (const panel of form.querySelectorAll("[data-source]")) panel.hidden = panel.dataset.source !== problem.source;
  byId("found").hidden = byId("reading").hidden = summary;

  const applies = (spec) => Object.entries(spec.when ?? {}).every(([other, values]) => values.includes(choices[other] ?? ""));
  const inUse = (summary ? chosenForm.options : fields).filter(applies).flatMap((spec) => {
    if (spec.kind.startsWith("column") || spec.name === "arrangement") return columns.length ? [spec] : [];
    return spec.kind === "case" ? boxesForCase(spec, choices) : [spec];
  });
  const own = (spec) => field(spec, choices, { columns });
  const withColumns = (specs) => [specs, columns, specs.map((spec) => spec.kind !== "text" && choices[spec.name])];
  const main = inUse.filter((spec) => !spec.more);
  const more = [...inUse.filter((spec) => spec.more), ...setup.printout];

  draw("calculation-field", [], () => [field(setup.calculationField, problem)]);
  draw("column-fields", withColumns(main), () => main.map(own));
  draw("more-fields", withColumns(more), () => more.map(own));
  draw("course-fields", [], () => setup.course.map(own));
  draw("reading-fields", [], () => setup.reading.map(own));
  draw("figure-fields", [name, chosenForm.name, choices.notation], () => figureFields(forms, chosenForm));
}

/** Fields are drawn again only when what they show has changed, so that nothing moves under the user's hand. */
function draw(id, showing, make) {
  const now = JSON.stringify(showing);
  if (drawn.get(id) !== now) refill(byId(id), ...make());
  drawn.set(id, now);
}

function boxesForCase(spec, choices) {
  const names = Array.isArray(choices[spec.of]) ? choices[spec.of] : [];
  return names.map((name) => ({ ...spec, kind: "text", name: `${spec.name}:${name}`, label: `${spec.label} ${name} is` }));
}

function figureFields(forms, chosen) {
  const { problem } = work;
  const options = forms.map(({ name, title }) => [name, title]);
  const symbols = (spec) => spec.symbols?.[problem.choices.notation] ?? spec.symbols?.default;
  return [
    forms.length > 1 && field({ name: "form", label: "The problem gives", kind: "choice", options }, problem),
    element("p", { class: "hint" }, chosen.hint),
    ...chosen.figures.map((spec) => field(spec, problem.figures, { prefix: "figure", symbol: symbols(spec) })),
  ];
}

/** `changed` takes how many milliseconds to wait for more typing. */
export function watchProblem(changed) {
  const redrawn = () => {
    drawProblem();
    changed(0);
  };
  const takeText = (text) => {
    if (text.length > LONGEST_TEXT) return takeFile(new Blob([text]), "pasted data", redrawn);
    Object.assign(work.problem, { source: "paste", text });
    redrawn();
  };
  watchFiles(redrawn);
  watchGrid(() => changed(0), takeText);
  byId("pasted").addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (text.length <= LONGEST_TEXT) return;
    event.preventDefault();
    takeText(text);
  });
  form.addEventListener("input", ({ target, inputType }) => {
    if (target.type === "file") return;
    if (target.name === "source") work.problem.source = target.value;
    if (target.id === "pasted") work.problem.text = target.value;
    if (target.id === "field-calculation") forgetOwnChoices();
    const typing = target.type === "text" || target.type === "textarea";
    if (!typing) drawFields();
    changed(typing && inputType !== "insertFromPaste" ? TYPING_PAUSE : 0);
  });
}

/** The choices that belong to the course, and so outlast any one problem. */
export function courseChoices() {
  const { choices } = work.problem;
  const names = [...setup.course, ...setup.printout].map(({ name }) => name);
  return Object.fromEntries(Object.entries(choices).filter(([name]) => names.includes(name)));
}

function forgetOwnChoices() {
  const { choices } = work.problem;
  const lasting = [...Object.keys(courseChoices()), ...setup.reading.map(({ name }) => name)];
  for (const name of Object.keys(choices)) if (!lasting.includes(name)) delete choices[name];
  for (const id of ["column-fields", "more-fields"]) drawn.delete(id);
}
