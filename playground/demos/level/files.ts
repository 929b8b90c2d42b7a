import { openLevel, type Level, type LevelOptions } from 'sightline/levels';
import sample from '../../../levels/demo.geojson?raw';

/** The files that were chosen, which of them is the level, and how to read it. */
export type Choice = { file: File; others: File[] } & Pick<LevelOptions, 'level' | 'layers'>;
export type Opened = { choice: Choice; level: Level; picture: ImageBitmap | null };

export const SAMPLE: Choice = { file: new File([sample], 'demo.geojson'), others: [] };

/** From the likeliest names for the level itself, to those of the files that a level refers to. */
const RANKS = [
  /\.(ldtk|world)$/i,
  /\.(tmx|tmj)$/i,
  /^(?!.*\.(tsx|tsj|tx|tj|ldtkl|png|jpe?g)$)/i,
  /^/,
];

function rankOf({ name }: File): number {
  return RANKS.findIndex((pattern) => pattern.test(name));
}

/** The level is among the likeliest names. Of a map and a tileset in JSON, it is what opens. */
export async function openAmong(others: File[]): Promise<Opened> {
  const best = Math.min(...others.map(rankOf));
  const errors = [];
  for (const file of others.filter((it) => rankOf(it) === best)) {
    try {
      return await open({ file, others });
    } catch (error) {
      errors.push((error as Error).message);
    }
  }
  throw new Error(errors.join('\n'));
}

export async function open(choice: Choice): Promise<Opened> {
  const { file, others, ...options } = choice;
  // A browser tells the names of chosen files but not their folders, so they are found by name.
  const fetch = async (url: string): Promise<Response> => {
    const found = others.find(({ name }) => name === decodeURIComponent(url).split('/').pop());
    return new Response(found, { status: found ? 200 : 404 });
  };
  const location = `file:///${encodeURIComponent(file.name)}`;
  // A level with nothing solid opens too, so that a layer can be picked.
  const level = await openLevel(file, { ...options, location, fetch, allowEmpty: true }).catch(
    (error: Error) => Promise.reject(new Error(withNames(error.message))),
  );
  const picture = level.picture && createImageBitmap(new Blob([level.picture])).catch(() => null);
  return { choice, level, picture: await picture };
}

/** A message with the files' names in place of their URLs. */
export function withNames(message: string): string {
  return message.replace(/file:\/{3}((?:[^\s%]|%[\dA-F]{2})*)/g, (_, path: string) => {
    return new URLSearchParams(`path=${path}`).get('path') ?? path;
  });
}
