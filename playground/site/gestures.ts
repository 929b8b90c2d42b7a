// Taps, drags and the wheel, alike for a mouse and for fingers. What a demo does not use still
// scrolls the page.
import type { Vec2 } from 'sightline';
import { element, stage } from './element';

/** Told each place that a press is dragged to. 'stick' makes the press a thumbstick. */
export type Drag = ((to: Vec2) => void) | 'stick';

/** All points are in the world. */
export interface Handlers {
  /** A press begins. With null, a finger that goes on to drag scrolls the page. */
  grab?(at: Vec2): Drag | null;
  /** A press ends without having been dragged. */
  tap?(at: Vec2): void;
  hover?(at: Vec2): void;
  /** Returns whether it used the wheel. */
  wheel?(at: Vec2, pixels: number): boolean;
}

/** In CSS pixels: how far a tap may stray, and how far the stick goes. */
const [TAP_SLOP, STICK_REACH] = [8, 52];

type Press = { start: PointerEvent; drag: Drag | null; isDragged: boolean };

export class Gestures {
  /** The thumbstick, on the screen, up to 1 long. */
  stick = { x: 0, y: 0 };
  private readonly presses = new Map<number, Press>();
  private readonly ring = element('div', { className: 'stick', hidden: true });

  constructor(
    private readonly handlers: Handlers,
    private readonly inWorld: (event: MouseEvent) => Vec2,
    signal: AbortSignal,
  ) {
    const canvas = stage.querySelector('canvas') as HTMLCanvasElement;
    const options = { signal, passive: false };
    canvas.addEventListener('pointerdown', (event) => this.begin(event), options);
    canvas.addEventListener('pointermove', (event) => this.move(event), options);
    canvas.addEventListener('pointerup', (event) => this.end(event), options);
    canvas.addEventListener('pointercancel', (event) => this.end(event), options);
    canvas.addEventListener('touchstart', (event) => this.keepTouch(event), options);
    canvas.addEventListener('wheel', (event) => this.turnWheel(event), options);
    stage.append(this.ring);
    signal.addEventListener('abort', () => this.ring.remove());
  }

  private begin(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.target as Element).setPointerCapture(event.pointerId);
    stage.focus({ preventScroll: true });
    const drag = this.handlers.grab?.(this.inWorld(event)) ?? null;
    this.presses.set(event.pointerId, { start: event, drag, isDragged: false });
  }

  /** A browser sends `touchstart` after `pointerdown`, and scrolls unless that is cancelled. */
  private keepTouch(event: TouchEvent): void {
    const isUsed = [...this.presses.values()].some(({ drag }) => drag);
    if (isUsed && event.cancelable) event.preventDefault();
  }

  private move(event: PointerEvent): void {
    const press = this.presses.get(event.pointerId);
    if (!press) return this.handlers.hover?.(this.inWorld(event));
    const [dx, dy] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    press.isDragged ||= Math.hypot(dx, dy) > TAP_SLOP;
    if (!press.isDragged) return;
    if (press.drag === 'stick') this.pushStick(press.start, dx, dy);
    else press.drag?.(this.inWorld(event));
  }

  private end(event: PointerEvent): void {
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    this.presses.delete(event.pointerId);
    if (!press.isDragged && event.type === 'pointerup') this.handlers.tap?.(this.inWorld(event));
    if (press.isDragged && press.drag === 'stick') {
      this.stick = { x: 0, y: 0 };
      this.ring.hidden = true;
    }
  }

  private pushStick(start: PointerEvent, dx: number, dy: number): void {
    const reach = Math.max(Math.hypot(dx, dy), STICK_REACH);
    this.stick = { x: dx / reach, y: dy / reach };
    const { left, top } = stage.getBoundingClientRect();
    this.ring.hidden = false;
    this.ring.style.translate = `${start.clientX - left}px ${start.clientY - top}px`;
    this.ring.style.setProperty('--x', `${this.stick.x * STICK_REACH}px`);
    this.ring.style.setProperty('--y', `${this.stick.y * STICK_REACH}px`);
  }

  private turnWheel(event: WheelEvent): void {
    if (this.handlers.wheel?.(this.inWorld(event), event.deltaY)) event.preventDefault();
  }
}
