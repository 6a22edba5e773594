// What Pillow does when m6spell is installed. A canvas holds only pixels, upright and in sRGB.

export async function redrawn({ type, mostPixels, longestSide, quality }, data) {
  const file = new Blob([data], { type });
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    // Loading reads the size, and no pixel yet.
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    if (image.naturalWidth * image.naturalHeight > mostPixels) return [{ fault: "huge" }];
    const bitmap = await createImageBitmap(file);
    const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
    const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = new OffscreenCanvas(width, height);
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    const drawn = await canvas.convertToBlob({ type, quality });
    return [{ type: drawn.type, width, height }, drawn];
  } catch {
    return [{ fault: "damaged" }];
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
