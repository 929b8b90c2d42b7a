// Turns the options of looks.ts into numbers for js/wasm/pictures.c.
import { shown } from './blame.js';
import { SightlineError } from './errors.js';
import { putFilter } from './lights.js';
import type { Camera, Look, Material, Skin, Sprite, Surface, Texture } from './looks.js';
import { DEFAULTS } from './options.js';
import type { Vec2 } from './types.js';
import { textAt, wasm } from './wasm/instance.js';
import { writer } from './wasm/options.js';

export const SPRITE_NUMBERS = 9;
/** SL_AUTO. */
const AUTO = -Infinity;
const WHITE = 0xffffff;

let textureNames: string[] | undefined;

function builtInTextures(): string[] {
  if (textureNames) return textureNames;
  textureNames = ['default'];
  for (let name; (name = wasm.texture_name(textureNames.length));) textureNames.push(textAt(name));
  return textureNames;
}

const clamp = (value: number, most: number): number => Math.min(Math.max(value, 0), most);

/** Writes a call's options, and refuses bad colours and textures. */
export class LookWriter {
  /** Those that the view has added. */
  readonly textures = new Set<number>();
  private call = '';
  /** What holds the fields being written, as in `side.`, or the index of a sprite. */
  private owner: string | number = '';

  /** Starts at the record, or at another place in `doubles()`. */
  begin(call: string, at?: number): this {
    this.call = call;
    this.owner = '';
    writer.begin(at);
    return this;
  }

  look(look: Look): void {
    const { wallHeight = AUTO, fogDistance = AUTO, lightHeight = AUTO } = look;
    writer.number(wallHeight);
    this.surface('walls.', look.walls);
    this.surface('floor.', look.floor);
    this.surface('ceiling.', look.ceiling);
    writer.flag(look.sky);
    this.lightColor('fog', look.fog);
    writer.number(fogDistance);
    this.lightColor('ambient', look.ambient);
    writer.number(lightHeight).flag(look.unshaded);
  }

  material({ side, top, base, height = AUTO }: Material): void {
    this.surface('side.', side);
    this.surface('top.', top);
    writer.number(base).number(height);
  }

  sprite(sprite: Sprite, index: number): void {
    const { x = NaN, y = NaN, height = AUTO, width = AUTO } = sprite;
    writer.number(x).number(y).number(sprite.base).number(height).number(width);
    this.owner = index;
    this.skin(sprite);
    writer.flag(sprite.glows).flag(sprite.mirrored);
  }

  frame(camera: Camera, width: number, height: number): void {
    const { x = NaN, y = NaN, fov = AUTO, eyeHeight = AUTO } = camera;
    writer.number(width).number(height).number(x).number(y).number(camera.angle);
    writer.number(fov).number(eyeHeight).number(camera.pitch);
    putFilter(camera);
  }

  /** The colour of a light or of fog, where 0 asks for the default. */
  lightColor(field: string, color?: number): void {
    this.owner = '';
    writer.number(color === undefined ? 0 : this.argb(field, color, 1));
  }

  private surface(owner: string, surface: Surface = DEFAULTS): void {
    const { size = AUTO, offsetX, offsetY } = surface;
    this.owner = owner;
    this.skin(surface);
    writer.number(size).number(offsetX).number(offsetY);
  }

  private skin({ texture, color, alpha }: Skin): void {
    const flat = color !== undefined || alpha !== undefined;
    writer.number(this.texture(texture ?? (flat ? 'plain' : 0)));
    writer.number(this.argb('color', color ?? WHITE, alpha ?? 1));
  }

  private texture(texture: Texture): number {
    const names = builtInTextures();
    const number = typeof texture === 'string' ? names.indexOf(texture) : texture;
    if (number in names || this.textures.has(number)) return number;
    const demand = `one that this view has added, or one of ${names.slice(1).join(', ')}`;
    return this.refuse('texture', demand, texture);
  }

  /** As 0xAARRGGBB. A tween gives colours that are not whole, or not in range. */
  private argb(field: string, color: number, alpha: number): number {
    if (!Number.isFinite(color)) this.refuse(field, 'a number 0xRRGGBB', color);
    if (!Number.isFinite(alpha)) this.refuse('alpha', 'a number from 0 to 1', alpha);
    return Math.round(clamp(alpha, 1) * 255) * (WHITE + 1) + Math.round(clamp(color, WHITE));
  }

  private refuse(field: string, demand: string, value: unknown): never {
    const owner = typeof this.owner === 'number' ? `sprites[${this.owner}].` : this.owner;
    const message = `${this.call}: ${owner}${field} must be ${demand}, but is ${shown(value)}`;
    throw new SightlineError('argument', message);
  }
}

const SURFACES = /^(side|top|walls|floor|ceiling)$/;
const MAY_BE_UNLIMITED = /^(fogDistance|reach)$/;

/** The numbers among these options that the C library may have refused, for `fail`. */
export function numbersIn(options: object): Record<string, unknown> {
  const numbers: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options)) {
    if (MAY_BE_UNLIMITED.test(key) && value === Infinity) continue;
    if (key === 'sprites' && value) numbers[key] = Array.from(value as Sprite[], placeAndNumbersIn);
    else if (SURFACES.test(key) && value) numbers[key] = numbersIn(value);
    else if (typeof value === 'number') numbers[key] = value;
  }
  return numbers;
}

/** The same, where `x` and `y` must be given. */
export function placeAndNumbersIn(options: Vec2): Record<string, unknown> {
  return { x: options.x, y: options.y, ...numbersIn(options) };
}
