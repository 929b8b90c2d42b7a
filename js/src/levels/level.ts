import type { Id, Scene, Vec2 } from '../index.js';
import { withHost } from './host.js';
import type { LevelLayer, LevelMarker, LevelObject, LevelObstacle } from './types.js';
import type { LevelPlace, Properties } from './types.js';

export interface AddLevelOptions {
  /** Where the level's (0, 0) goes. Its `place` fits here. */
  readonly x?: number;
  readonly y?: number;
}

/** @internal */
export type LevelFields = Omit<Level, 'addTo' | 'project' | 'unproject'>;

/** What `openLevel` gives. */
export class Level {
  /** 'Tiled', 'LDtk', 'GeoJSON' and so on. */
  declare readonly format: string;
  /** A phrase that says what was taken as solid. */
  declare readonly rule: string;
  /** Whole sentences about what had to be guessed. */
  declare readonly warnings: readonly string[];
  /** Which of `levels` this is; else ''. */
  declare readonly name: string;
  /** The levels of an LDtk project, or the maps of a Tiled world. */
  declare readonly levels: readonly LevelPlace[];
  /** Its own place in its world; with no world, just the map's size if it has one. */
  declare readonly place: LevelPlace;
  /** The width of a tile; 0 if the format has none. */
  declare readonly cellSize: number;
  declare readonly properties: Properties;
  declare readonly layers: readonly LevelLayer[];
  declare readonly objects: readonly LevelObject[];
  declare readonly obstacles: readonly LevelObstacle[];
  declare readonly markers: readonly LevelMarker[];
  /** The marker called 'start', 'Player', 'SpawnPoint' or the like. */
  declare readonly start: LevelMarker | null;
  /** For a level in degrees, the longitude and latitude of (0, 0). Its numbers are then metres. */
  declare readonly origin: Readonly<Vec2> | null;
  /** A Universal VTT map's PNG, JPEG or WebP file. */
  declare readonly picture: Uint8Array<ArrayBuffer> | null;

  /** @internal */
  constructor(fields: LevelFields) {
    Object.assign(this, fields);
  }

  /** Adds every obstacle, each as its own `user` value, and returns their ids in order. */
  addTo<User>(scene: Scene<User | LevelObstacle>, { x = 0, y = 0 }: AddLevelOptions = {}): Id[] {
    const ids: Id[] = [];
    try {
      for (const user of this.obstacles) {
        const { shape, tiles, layers, room, oneWay, moving } = user;
        const options = { layers, room, oneWay, moving, user };
        if (shape) ids.push(scene.add(shape, options));
        else if (tiles) ids.push(scene.addTiles(tiles, options));
        if (user.x + x !== 0 || user.y + y !== 0) {
          scene.setPose(ids[ids.length - 1], user.x + x, user.y + y);
        }
      }
    } catch (error) {
      for (const id of ids) scene.remove(id);
      throw error;
    }
    return ids;
  }

  /** From longitude and latitude to the level's metres. With no `origin`, the point as it is. */
  project(longitude: number, latitude: number): Vec2 {
    return projected(this.origin, false, longitude, latitude);
  }

  /** From the level's metres to longitude, as x, and latitude. */
  unproject(x: number, y: number): Vec2 {
    return projected(this.origin, true, x, y);
  }
}

function projected(origin: Vec2 | null, backwards: boolean, x: number, y: number): Vec2 {
  if (!origin) return { x, y };
  return withHost(({ memory }) => {
    memory.wasm.project_point(Number(backwards), origin.x, origin.y, x, y);
    const record = memory.record();
    return { x: record[0], y: record[1] };
  });
}
