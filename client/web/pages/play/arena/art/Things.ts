import { TURN } from "../../Plane.js";
import type { Item } from "../Rules.js";
import { bothSides, box, glow, line, oval, radial, shape } from "./Brush.js";
import { Sprite, variants } from "./Sprite.js";

export const PORTAL_COLOR = "#c08cff";
export const POISON_COLOR = "#a6f04d";
export const HEALING_COLOR = "#5cf2a6";
export const FIRE_COLOR = "#ffb347";

export const GLOW = variants(60, (pen, color: string) => glow(pen, 0, 0, 60, color));

export const ORB = variants(46, (pen, color: string) => {
  glow(pen, 0, 0, 46, color);
  shape(pen, oval(0, 0, 16), radial(pen, 0, 0, 16, "#ffffff", "#ffffff", color, color), 0);
});

export const ITEM_COLORS: Readonly<Record<Item, string>> = {
  UScrap: "#cfd8e3",
  UCircuit: "#4cc2ff",
  UMedkit: "#ff6b6b",
};

export const ITEM_SPRITES: Readonly<Record<Item, Sprite>> = {
  UScrap: new Sprite(32, (pen) => {
    const corners = Array.from({ length: 32 }, (_, index) => {
      const [angle, radius] = [((index + 0.5) / 32) * TURN, index % 4 < 2 ? 29 : 21];
      return `${Math.cos(angle) * radius} ${Math.sin(angle) * radius}`;
    });
    shape(pen, `M${corners.join(" L")} Z`, radial(pen, -6, -8, 38, "#f4f7fa", "#a3aebb", "#66707f"));
    shape(pen, oval(0, 0, 8), "#39404b");
  }),
  UCircuit: new Sprite(32, (pen) => {
    for (const at of [-11, 0, 11]) line(pen, `M${at} -28 V28 M-28 ${at} H28`, "#f0c85a", 5);
    shape(pen, box(-21, -21, 42, 42, 6), "#17496b");
    shape(pen, box(-10, -10, 20, 20, 3), radial(pen, 0, 0, 14, "#ffffff", "#4cc2ff"), 0);
  }),
  UMedkit: new Sprite(32, (pen) => {
    shape(pen, box(-25, -25, 50, 50, 10), radial(pen, -6, -8, 44, "#ffffff", "#d5d9e0"));
    shape(pen, "M-6 -17 H6 V-6 H17 V6 H6 V17 H-6 V6 H-17 V-6 H-6 Z", "#22b573", 0);
  }),
};

/** 60 cm by 3 m, as its actor is. */
export const BARRICADE = variants(156, (pen, color: string) => {
  for (let y = -125; y <= 125; y += 50) shape(pen, `M26 ${y - 10} L52 ${y} L26 ${y + 10} Z`, "#b9c4cf");
  ["#9a6b3d", "#ad7c48", "#8a5d34"].forEach((wood, plank) => {
    shape(pen, box(-30 + plank * 20, -150, 20, 300, 5), wood, 3);
    line(pen, `M${-21 + plank * 20} ${-80 + plank * 35} v70`, "#00000030", 2);
  });
  bothSides(pen, () => {
    shape(pen, box(-33, 92, 66, 22, 4), "#59636f");
    for (const x of [-20, 0, 20]) shape(pen, oval(x, 103, 3), "#dfe6ee", 0);
  });
  shape(pen, "M0 -24 L19 0 L0 24 L-19 0 Z", color);
});

export const TURRET_BASE = new Sprite(40, (pen) => {
  shape(pen, "M-22 -36 H22 L36 -22 V22 L22 36 H-22 L-36 22 V-22 Z", "#3d4552", 3);
  bothSides(pen, () => {
    for (const x of [-23, 23]) shape(pen, oval(x, 23, 3.5), "#b9c4cf", 0);
  });
});

export const TURRET_GUN = variants(66, (pen, color: string) => {
  bothSides(pen, () => {
    shape(pen, box(8, 2, 48, 10, 2), "#8794a3");
    shape(pen, box(52, 0, 10, 14, 3), "#d9a441");
  });
  shape(pen, oval(0, 0, 23), radial(pen, 4, -5, 28, "#e3e9f0", "#8794a3", "#4a5361"), 3);
  shape(pen, oval(0, 0, 10), color);
});

/** Its head is at the origin. */
export const TRACER = variants(190, (pen, color: string) => {
  const trail = pen.createLinearGradient(-190, 0, 0, 0);
  trail.addColorStop(0, `${color}00`);
  trail.addColorStop(1, color);
  glow(pen, -4, 0, 36, color);
  shape(pen, "M-190 0 L0 -8 A8 8 0 0 1 0 8 Z", trail, 0);
  shape(pen, "M-70 0 L0 -4 A4 4 0 0 1 0 4 Z", "#ffffff", 0);
});

// These are only ever icons.

export const GUN_ICON = new Sprite(32, (pen) => {
  pen.rotate(-TURN / 8);
  for (const y of [-11, 11]) {
    line(pen, `M-27 ${y} H-17`, `${FIRE_COLOR}90`, 4);
    shape(pen, `M-11 ${y - 7} H10 Q22 ${y - 6} 28 ${y} Q22 ${y + 6} 10 ${y + 7} H-11 Z`, "#ffd27a");
    line(pen, `M9 ${y - 6} v12`, "#8a5d1e", 2);
  }
});

export const WHIRL_ICON = new Sprite(32, (pen) => {
  for (let orb = 0; orb < 3; ++orb) {
    pen.rotate(TURN / 3);
    line(pen, "M21 0 A21 21 0 0 0 3 -21", "#ffc53d80", 4);
    shape(pen, oval(21, 0, 8), radial(pen, 21, 0, 8, "#ffffff", "#ffc53d"), 0);
  }
});

export const DART_ICON = new Sprite(32, (pen) => {
  pen.rotate(-TURN / 8);
  line(pen, "M-26 0 H14", "#e8dcc0", 4);
  bothSides(pen, () => shape(pen, "M-12 0 L-23 11 H-33 L-26 0 Z", "#b388ff", 2));
  shape(pen, "M8 -9 L36 0 L8 9 L13 0 Z", POISON_COLOR, 2);
});

export const BARRICADE_ICON = new Sprite(32, (pen) => {
  for (const x of [-20, 12]) shape(pen, `M${x} 27 V-20 l4 -8 l4 8 V27 Z`, "#8794a3");
  for (const y of [-14, 4]) shape(pen, box(-29, y, 58, 14, 3), "#ad7c48");
});
