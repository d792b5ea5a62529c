import { html } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { levelsIn } from "../lib/levels.js";
import { shorten } from "../lib/text.js";
import { Field, optionsFor } from "./fields.js";
import { memo } from "./form.js";
import { tryToTake } from "./imports.js";

/** Takes a file or pasted text. If that holds several levels, it is kept, and any of them can be picked. */
export class LevelFile {
  #load;
  #onChange;
  #isBoard;
  #file = memo("file");
  #picked = memo("picked", "0");
  entries = [this.#file, this.#picked];
  #picker = new Field({ name: "level", label: "Level in the file" }, html("select"));
  element = this.#picker.element;
  /** The file whose levels the picker lists. */
  #listed = "";

  /**
   * @param {(text: string, isFile: boolean) => Promise<void>} load Takes one level.
   * @param {() => void} onChange
   * @param {(line: string) => boolean} isBoard For a game whose boards fit on a line.
   */
  constructor(load, onChange, isBoard = () => false) {
    this.#isBoard = isBoard;
    this.#load = load;
    this.#onChange = onChange;
    const pick = () => this.#open(this.#file.value, Number(this.#picker.value), true);
    this.#picker.onInput(() => tryToTake(pick));
  }

  /** @param {File | string} item */
  async take(item) {
    await this.#open(await readText(item), 0, item instanceof File);
  }

  show() {
    const file = this.#file.value;
    this.element.hidden = !file;
    if (file !== this.#listed) {
      const titles = levelsIn(file, this.#isBoard).map(({ title }) => shorten(title, 60));
      this.#picker.input.replaceChildren(...optionsFor(titles.map((title, index) => [String(index), title])));
      this.#listed = file;
    }
    this.#picker.value = this.#picked.value;
  }

  /** @param {string} file @param {number} index @param {boolean} isFile */
  async #open(file, index, isFile) {
    const levels = levelsIn(file, this.#isBoard);
    try {
      await this.#load(levels[index]?.text ?? file, isFile);
      this.#file.value = levels.length > 1 ? file : "";
      this.#picked.value = String(index);
    } catch (error) {
      // One faulty level must not shut the user out of the others.
      if (levels.length > 1 && file !== this.#file.value) {
        this.#file.value = file;
        this.#picked.value = "";
      }
      throw error;
    } finally {
      this.#onChange();
    }
  }
}
