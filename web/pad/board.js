import { groupAt, svg } from "../lib/dom.js";
import { placeName } from "../lib/text.js";
import { cellOf, indexOf, sizeOf } from "./notation.js";
import { drawOrb, ORBS } from "./orbs.js";
import { drawTrail } from "./trail.js";

const HALO = { class: "halo", x: -48, y: -48, width: 96, height: 96, rx: 26 };
const CROSS = { class: "cross", d: "M-30-30L30 30M30-30L-30 30" };

export class PadBoard {
  #squares = svg("g");
  #orbLayer = svg("g");
  #markLayer = svg("g");
  #trail = svg("g");
  /** By the cell where each began. They are kept from scene to scene, so that they glide. @type {SVGGElement[]} */
  #orbs = [];
  #letters = "";
  #editor;
  #marks;

  /** @param {import("../ui/letter-editor.js").LetterEditor} editor @param {import("./marks.js").Marks} marks */
  constructor(editor, marks) {
    this.#editor = editor;
    this.#marks = marks;
    const layers = [
      this.#squares,
      this.#orbLayer,
      this.#markLayer,
      editor.spots.ringBacks,
      this.#trail,
      editor.spots.element,
    ];
    this.element = svg("svg", { class: "board pad", role: "group", "aria-label": "Board" }, ...layers);
  }

  /**
   * @param {string} letters The board before the drag.
   * @param {import("./replay.js").Scene} [scene]
   * @param {import("../lib/api.js").Cell[]} path
   */
  draw(letters, scene, path = []) {
    if (letters !== this.#letters) this.#build(letters);
    const { uncertain } = this.#editor.screenshot;
    const orbs = scene?.orbs ?? [...this.#orbs.keys()];
    const step = scene?.step;
    const held = step !== undefined && path.length > 1 ? indexOf(letters, path[0]) : -1;
    this.#orbs.forEach((element, orb) => {
      element.classList.toggle("gone", !orbs.includes(orb));
      element.classList.toggle("held", orb === held);
      element.classList.toggle("unmatchable", this.#marks.unmatchable.value.includes(letters[orb]));
    });
    this.#markLayer.replaceChildren();
    const spots = orbs.map((orb, index) => {
      const [row, column] = cellOf(letters, index);
      const [x, y] = [100 * column + 50, 100 * row + 50];
      if (orb !== null) this.#orbs[orb].style.transform = `translate(${x}px, ${y}px)`;
      const marks = this.#marks.at([row, column]);
      this.#markLayer.append(...marks.map(({ draw }) => groupAt({ x, y }, {}, draw())));
      const names = [orb === null ? "Empty" : ORBS[letters[orb]].name, ...marks.map(({ name }) => name.toLowerCase())];
      const mark = orb !== null && uncertain.includes(orb) ? /** @type {const} */ ("uncertain") : undefined;
      return { x, y, label: `${placeName(row, column)}: ${names.join(", ")}`, mark };
    });
    this.#editor.spots.show(spots, { width: 96, height: 96, rx: 30 });
    this.#trail.replaceChildren(...(step === undefined ? [] : drawTrail(path, step)));
  }

  /** @param {string} letters */
  #build(letters) {
    const { columns, rows } = sizeOf(letters);
    this.#letters = letters;
    this.element.setAttribute("viewBox", `-8 -8 ${100 * columns + 16} ${100 * rows + 16}`);
    const squares = [...letters].flatMap((_, index) => {
      const [row, column] = cellOf(letters, index);
      const square = { class: "square", x: 100 * column, y: 100 * row, width: 100, height: 100, rx: 12 };
      return (row + column) % 2 ? [] : [svg("rect", square)];
    });
    this.#squares.replaceChildren(...squares);
    this.#orbs = [...letters].map((letter) =>
      svg("g", { class: "orb" }, svg("rect", HALO), drawOrb(letter), svg("path", CROSS)),
    );
    this.#orbLayer.replaceChildren(...this.#orbs);
  }
}
