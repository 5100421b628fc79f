/** Reads a reader's file into the form in which Python takes it. */

/**
 * A table's bytes. One byte past the limit is enough for Python to refuse a file.
 * @param {File} file
 * @param {number} limit
 * @returns {Promise<Upload>}
 */
export async function readTable(file, limit) {
  const data = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
  return { name: file.name, data, width: 0 };
}

/**
 * A picture's pixels, which the browser decodes and shrinks.
 * @param {File} file
 * @param {number} longestSide
 * @returns {Promise<Upload>}
 */
export async function readPicture(file, longestSide) {
  const image = new Image();
  image.src = await dataUrlOf(file);
  await image.decode();
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const width = Math.round(image.width * scale) || 1;
  const height = Math.round(image.height * scale) || 1;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("no canvas");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const data = new Uint8Array(context.getImageData(0, 0, width, height).data);
  return { name: file.name, data, width };
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function dataUrlOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
