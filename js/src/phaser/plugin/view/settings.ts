// Refuses a view's bad settings by name, where the engine would blame what was made from them.
import { FLAG, checkSettings, type Rule } from '../read/check.js';

const FINITE: Rule = ['a finite number', Number.isFinite];
const NUMBERS = ['pitch', 'eyeHeight', 'width', 'height', 'pixelSize'] as const;
const SPRITE_RULES: Record<string, Rule> = {
  base: FINITE,
  height: FINITE,
  width: FINITE,
  glows: FLAG,
};

/** Of a view or its config. What it shares with an eye is checked as an eye's is. */
export function checkViewNumbers(view: { [key in (typeof NUMBERS)[number]]?: number }): void {
  checkSettings('View', Object.fromEntries(NUMBERS.map((key) => [key, view[key]])), () => FINITE);
}

export function checkSpriteOptions(options: object): void {
  checkSettings('addSprites', options, (key) => SPRITE_RULES[key]);
}
