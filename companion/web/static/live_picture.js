import { request, whileShown } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";

/** Asks for the next picture only when the last has come, so a slow phone just sees fewer. */
export function livePicture() {
  const image = h("img.picture.live", { alt: t("live_picture") });
  whileShown(image, 500, async () => {
    const before = image.src;
    try {
      image.src = URL.createObjectURL(await (await request("GET", "live.jpg")).blob());
    } catch {
      image.removeAttribute("src"); // An old picture must not pass for a live one.
    }
    URL.revokeObjectURL(before);
  });
  return image;
}
