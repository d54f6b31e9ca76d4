// In the worker: the browser decodes images for Python, and zxing-wasm finds the QR codes in them.
import { BINARIZERS, CHARACTER_SETS, defaultReaderOptions, prepareZXingModule, TEXT_MODES } from "zxing-wasm/reader";

// The module itself takes numbers for these. The rest are the settings of zxing-cpp's Python package.
const OPTIONS = {
  ...defaultReaderOptions,
  binarizer: BINARIZERS.indexOf("LocalAverage"),
  textMode: TEXT_MODES.indexOf("Plain"),
  characterSet: CHARACTER_SETS.indexOf("Unknown"),
  eanAddOnSymbol: 0,
  returnErrors: true,
};
// An image is drawn in strips, since a canvas may be too small to take it whole.
const STRIP_PIXELS = 4_000_000;
const LOGO_SIDE = 128;
/** @type {any} */
let zxing;
// Most images are logos, which take less time to draw than a new canvas takes to make.
/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let canvas;
let hasSeenPixels = false;
/** @type {Set<Promise<void>>} */
export const decoding = new Set();

/** @param {ArrayBuffer} wasmBinary */
export async function startCodeReader(wasmBinary) {
  zxing = await prepareZXingModule({ overrides: { wasmBinary }, fireImmediately: true });
}

/**
 * @param {Uint8Array} pixels One byte each.
 * @param {number} width
 * @param {number} height
 * @param {string} formats
 * @returns {string} The fields of Python's `Code`s, as JSON.
 */
export function findCodes(pixels, width, height, formats) {
  const address = zxing._malloc(pixels.length);
  if (!address) throw new Error("it ran out of memory");
  zxing.HEAPU8.set(pixels, address);
  const found = zxing.readBarcodesFromPixmap(address, width, height, { ...OPTIONS, formats });
  const codes = Array.from({ length: found.size() }, (_, index) => found.get(index));
  found.delete();
  zxing._free(address);
  return JSON.stringify(
    codes.map(({ text, isValid, format, position, sequenceIndex, sequenceSize }) => {
      const [xs, ys] = ["x", "y"].map((axis) => Object.values(position).map((corner) => corner[axis]));
      const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
      const sequence = format === "QRCode" && sequenceIndex >= 0 ? [sequenceIndex, sequenceSize] : [];
      return [isValid ? text : null, ...box, format, ...sequence];
    }),
  );
}

/**
 * @param {number} width
 * @param {number} height
 */
function canvasFor(width, height) {
  if (!canvas || canvas.canvas.width < width || canvas.canvas.height < height) {
    const sides = /** @type {const} */ ([Math.max(width, LOGO_SIDE), Math.max(height, LOGO_SIDE)]);
    canvas = new OffscreenCanvas(...sides).getContext("2d", { willReadFrequently: true });
  }
  if (!canvas) throw new Error("the browser gave no canvas to draw it on");
  return canvas;
}

/** Against fingerprinting, some browsers give a page made-up pixels. */
function seesPixels() {
  if (typeof OffscreenCanvas === "undefined") return false;
  const context = canvasFor(8, 8);
  context.fillStyle = "#646464";
  context.fillRect(0, 0, 8, 8);
  return context.getImageData(0, 0, 8, 8).data.every((value, index) => index % 4 === 3 || Math.abs(value - 100) < 8);
}

/**
 * The image in gray on white and, if it is transparent, on black.
 * @param {ImageBitmap} bitmap
 */
function grayscaleViews(bitmap) {
  const { width, height } = bitmap;
  const rows = Math.min(height, Math.ceil(STRIP_PIXELS / width));
  const context = canvasFor(width, rows);
  const [onWhite, onBlack] = [new Uint8Array(width * height), new Uint8Array(width * height)];
  let opacity = 255;
  for (let top = 0, at = 0; top < height; top += rows) {
    context.clearRect(0, 0, width, rows);
    context.drawImage(bitmap, 0, -top);
    const { data } = context.getImageData(0, 0, width, Math.min(rows, height - top));
    for (let index = 0; index < data.length; index += 4, at++) {
      // Pillow's weights, so that the command sees the same shades.
      const gray = (19595 * data[index] + 38470 * data[index + 1] + 7471 * data[index + 2] + 32768) >> 16;
      const alpha = data[index + 3];
      onBlack[at] = alpha === 255 ? gray : (gray * alpha + 127) / 255;
      onWhite[at] = onBlack[at] + 255 - alpha;
      opacity &= alpha;
    }
  }
  return opacity === 255 ? [onWhite] : [onWhite, onBlack];
}

/**
 * WebKit reads no Blob in a worker that came from a data: URL, so there the page decodes the image.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} type
 * @returns {Promise<ImageBitmap>}
 */
function decodedByPage(bytes, type) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.bitmap ? resolve(data.bitmap) : reject(new Error(data.failure)));
    self.postMessage({ image: { bytes, type } }, { transfer: [port2] });
  });
}

export class DecodedImage {
  /**
   * @param {Uint8Array<ArrayBuffer>} data
   * @param {string} type
   * @param {boolean} isAnimated
   */
  constructor(data, type, isAnimated) {
    this.blob = new Blob([data], { type });
    this.askPage = () => decodedByPage(data, type);
    const hasFrames = isAnimated && typeof ImageDecoder !== "undefined";
    this.decoder = hasFrames ? new ImageDecoder({ data, type, colorSpaceConversion: "none" }) : null;
    /** @type {"decoding" | "ready" | "ended" | "hidden" | "failed"} */
    this.state = "decoding";
    this.failure = "";
    this.width = this.height = 0;
    /** @type {Uint8Array[]} */
    this.views = [];
  }

  /** @param {number} frameIndex */
  async draw(frameIndex) {
    hasSeenPixels ||= seesPixels();
    if (!hasSeenPixels) return "hidden";
    if (frameIndex && !this.decoder) return "ended";
    const frame = (await this.decoder?.decode({ frameIndex }))?.image;
    const bitmap = await createImageBitmap(frame ?? this.blob, { colorSpaceConversion: "none" }).catch(this.askPage);
    [this.width, this.height, this.views] = [bitmap.width, bitmap.height, grayscaleViews(bitmap)];
    frame?.close();
    bitmap.close();
    return "ready";
  }

  /** @param {number} frameIndex */
  decode(frameIndex) {
    this.state = "decoding";
    const work = this.draw(frameIndex)
      .catch((error) => {
        this.failure = String(error.message).replace(/\.$/, "");
        return /** @type {const} */ ("failed");
      })
      .then((state) => {
        this.state = state;
        decoding.delete(work);
      });
    decoding.add(work);
  }

  close() {
    this.decoder?.close();
  }
}
