// A demo's words and controls. They are HTML, so they keep their size however small the canvas is.
import { element, stage } from './element';
import type { Keys } from './keys';

/** After a click or a touch, the keys go back to the game. */
function returnFocus(): void {
  stage.focus({ preventScroll: true });
}

export class Panel {
  private readonly status = element('p', { className: 'status' });
  private readonly overlay = element('div', { className: 'overlay' }, this.status);
  private readonly controls = element('div', { className: 'controls' });

  constructor(
    private readonly keys: Keys,
    private readonly signal: AbortSignal,
  ) {
    stage.append(this.overlay);
    stage.after(this.controls);
    signal.addEventListener('abort', () => {
      this.overlay.remove();
      this.controls.remove();
    });
  }

  /** Shows a line over the game. */
  say(text: string): void {
    if (this.status.textContent !== text) this.status.textContent = text;
  }

  add(...nodes: Node[]): void {
    this.controls.append(...nodes);
  }

  /** A button, and the key that does the same. */
  button(label: string, key: string | null, action: () => void): HTMLButtonElement {
    const button = element('button', {}, label);
    button.onclick = ({ detail }) => {
      if (detail > 0) returnFocus();
      action();
    };
    if (key) this.keys.on(key, action);
    this.add(button);
    return button;
  }

  slider(label: string, min: number, max: number, value: number): HTMLInputElement {
    const range = { type: 'range', min: `${min}`, max: `${max}`, step: 'any' };
    const input = element('input', { ...range, value: `${value}`, onpointerup: returnFocus });
    this.add(element('label', {}, label, input));
    return input;
  }

  /** A list whose first entry stands for no choice. */
  select(label: string, names: string[], chosen: string, choose: (name: string) => void): void {
    const options = names.map((name, i) => new Option(name, i ? name : ''));
    const select = element('select', {}, ...options);
    select.value = chosen;
    select.onchange = () => choose(select.value);
    this.add(element('label', {}, label, select));
  }

  /** A button over the game, which holds a key down for as long as it is pressed. */
  pad(label: string, sign: string, key: string): void {
    const button = element('button', { className: 'pad', ariaLabel: label, tabIndex: -1 }, sign);
    button.onpointerdown = (event) => {
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      this.keys.press(key);
    };
    button.onpointerup = button.onpointercancel = () => this.keys.release(key);
    button.oncontextmenu = (event) => event.preventDefault();
    this.overlay.append(button);
  }

  /** Shows how a game ended. Calling the result offers another game. */
  end(title: string, text: string, again: () => void): () => void {
    const button = element('button', { disabled: true, onclick: again }, 'Play again');
    const words = [element('h2', {}, title), element('p', {}, text)];
    this.overlay.append(element('div', { className: 'ending', role: 'alert' }, ...words, button));
    for (const control of this.controls.querySelectorAll('button')) control.disabled = true;
    this.keys.on('Space', () => {});
    return () => {
      button.disabled = false;
      this.keys.on(['Space', 'Enter'], again);
    };
  }

  /** Calls back with the files that are chosen with a button, or dropped on the page. */
  files(label: string, open: (files: File[]) => void): void {
    const input = element('input', { type: 'file', multiple: true, hidden: true });
    const take = (files?: FileList | null): unknown => files?.length && open([...files]);
    input.onchange = () => {
      take(input.files);
      // Choosing the same file again, once it has been edited, must count as a change.
      input.value = '';
    };
    this.button(label, null, () => input.click()).className = 'primary';
    this.add(input);
    const drop = (event: DragEvent): void => {
      event.preventDefault();
      take(event.dataTransfer?.files);
    };
    addEventListener('dragover', (event) => event.preventDefault(), { signal: this.signal });
    addEventListener('drop', drop, { signal: this.signal });
  }
}
