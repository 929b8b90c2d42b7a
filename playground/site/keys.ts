// The keyboard, by the keys' places, so that W, A, S and D are where they should be on any layout.
import { stage } from './element';

const SCROLLING = ['Space', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];

/** A key is the page's while it works a control, or once the game has been scrolled away. */
function isForGame({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const { top, bottom } = stage.getBoundingClientRect();
  const middle = (top + bottom) / 2;
  if (ctrlKey || metaKey || altKey || middle < 0 || middle > innerHeight) return false;
  if (!(target instanceof Element)) return true;
  if (target.matches('input, select')) return false;
  if (code === 'Enter') return !target.matches('a, button, summary');
  return code !== 'Space' || !target.matches('button, summary');
}

export class Keys {
  private readonly held = new Set<string>();
  private readonly actions = new Map<string, () => void>();

  constructor(signal: AbortSignal) {
    const down = (event: KeyboardEvent): void => {
      if (!isForGame(event)) return;
      if (SCROLLING.includes(event.code)) event.preventDefault();
      if (event.repeat) this.held.add(event.code);
      else this.press(event.code);
    };
    addEventListener('keydown', down, { signal });
    addEventListener('keyup', ({ code }) => this.release(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
  }

  press(code: string): void {
    this.held.add(code);
    this.actions.get(code)?.();
  }

  release(code: string): void {
    this.held.delete(code);
  }

  /** Sets what a press of any of these keys does. */
  on(codes: string | string[], action: () => void): void {
    for (const code of [codes].flat()) this.actions.set(code, action);
  }

  isDown(...codes: string[]): boolean {
    return codes.some((code) => this.held.has(code));
  }

  /** -1, 0 or 1. */
  axis(less: string | string[], more: string | string[]): number {
    return Number(this.isDown(...[more].flat())) - Number(this.isDown(...[less].flat()));
  }
}
