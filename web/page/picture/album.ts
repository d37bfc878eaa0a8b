// The pictures that a person has given. They are kept in the tab's storage, and go nowhere else.

import { same } from "../engine/rules";
import type { Place, Shot } from "../state/place";
import { recall, remember } from "../storage";
import { type Pixels, warp } from "./warp";

/** So many pictures of this side fit in a tab's storage. */
const LONGEST_SIDE = 1100;
const KEPT = 8;
/** More than any camera's, and half a gigabyte to decode. */
const MOST_PIXELS = 130e6;

const addresses = new Map<string, string>();

/** Undefined if it has made way for later ones. */
export function addressOf(id: string): string | undefined {
  const address = addresses.get(id) ?? (recall(id) as string | null) ?? undefined;
  if (address) addresses.set(id, address);
  return address;
}

/** The address of the picture that a place's tiles show, if they show one. */
export const pictureIn = ({ picture, goal }: Place): string | undefined =>
  picture && same(picture.goal, goal) ? addressOf(picture.id) : undefined;

export function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot draw pictures");
  return context;
}

export const toAddress = ({ canvas }: CanvasRenderingContext2D) =>
  canvas.toDataURL("image/jpeg", 0.85);

/** Gives the picture's id. The oldest that no view uses make way for it. */
export function keep(picture: CanvasRenderingContext2D): string {
  const [id, inUse] = [`picture-${Date.now()}-${addresses.size}`, JSON.stringify(recall("places"))];
  const ids = [id, ...((recall("pictures") ?? []) as string[])];
  const stale = ids.slice(KEPT).filter((old) => !inUse.includes(old));
  for (const old of stale) remember(old, null);
  addresses.set(id, toAddress(picture));
  remember(
    "pictures",
    ids.filter((it) => !stale.includes(it)),
  );
  remember(id, addresses.get(id));
  return id;
}

/** An image that knows its size. It is decoded only if it is drawn. */
function loaded(address: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { src: address });
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("that is not a picture that this browser can read"));
  });
}

/** Keeps a scaled copy of a file. */
export async function keepFile(file: Blob): Promise<string> {
  const address = URL.createObjectURL(file);
  const { width, height } = await loaded(address).finally(() => URL.revokeObjectURL(address));
  if (width * height > MOST_PIXELS) throw new Error("that picture is too large: crop it first");
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const resizeWidth = Math.max(2, Math.round(width * scale));
  const bitmap = await createImageBitmap(file, { resizeWidth, resizeQuality: "high" });
  const picture = canvasOf(bitmap.width, bitmap.height);
  picture.drawImage(bitmap, 0, 0);
  bitmap.close();
  return keep(picture);
}

/** What lies within a shot's corners, as a rectangle of this size. */
export async function straightened(
  { id, corners }: Shot,
  width: number,
  height: number,
): Promise<Pixels> {
  const image = await loaded(addressOf(id) ?? "");
  const picture = canvasOf(image.width, image.height);
  picture.drawImage(image, 0, 0);
  return warp(picture.getImageData(0, 0, image.width, image.height), corners, width, height);
}
