import { TURN } from "../../Plane.js";
import { bothSides, box, glow, INK, line, oval, radial, shape } from "./Brush.js";
import { Sprite, variants } from "./Sprite.js";

export const OWN_COLOR = "#ffc53d";
const COLORS = ["#4cc2ff", "#ff6b6b", "#b388ff", "#3ddbb4", "#ff8fcf", "#7d95ff", "#ff914d", "#d8e4f0"];

/** Tells other players apart. */
export const colorOf = (playerId: number): string => COLORS[playerId % COLORS.length] ?? OWN_COLOR;

/** How many pictures a monster's walk has. */
export const GAIT_FRAMES = 8;

export const SHADOW = new Sprite(64, (pen) => {
  shape(pen, oval(0, 0, 64), radial(pen, 0, 0, 64, "#00000090", "#00000070", "#00000000"), 0);
});

export const BOOT = new Sprite(20, (pen) => shape(pen, box(-16, -9, 32, 18, 9), "#4a3222"));

export const GLADIATOR = variants(84, (pen, color: string) => {
  const cape = "M-4 -34 C-30 -44 -52 -38 -64 -28 L-57 -15 L-68 -1 L-57 13 L-64 28 C-52 38 -30 44 -4 34 Z";
  shape(pen, cape, color, 3);
  shape(pen, cape, radial(pen, 0, 0, 70, "#000000c0", "#00000060", "#00000000"), 0);
  line(pen, "M-24 -14 L-55 -15 M-24 13 L-55 13", "#00000050", 3);

  shape(pen, "M2 22 L34 8 L42 20 L8 42 Z", "#d9a273");
  shape(pen, "M0 -22 L26 -22 L28 -38 L4 -42 Z", "#d9a273");
  shape(pen, box(26, -1, 46, 15, 4), "#59636f");
  line(pen, "M32 3 H66", "#b9c4cf", 3);
  shape(pen, box(66, -4, 12, 21, 4), "#d9a441");
  shape(pen, oval(36, 14, 9), "#6b4528");

  shape(pen, oval(-3, 0, 21, 38), "#6b4528", 3);
  bothSides(pen, () => {
    shape(pen, oval(-2, 32, 18, 15), radial(pen, 2, 29, 22, "#f4f7fa", "#a3aebb", "#566070"), 3);
    line(pen, "M-15 35 Q-2 42 11 35", "#00000050", 2);
  });

  pen.save();
  pen.translate(26, -32);
  pen.rotate(-0.6);
  shape(pen, oval(0, 0, 15, 29), "#d9a441", 3);
  shape(pen, oval(1, 0, 10, 23), color, 0);
  shape(pen, oval(3, 0, 5, 8), "#fff0c2", 2);
  pen.restore();

  shape(pen, oval(1, 0, 21, 20), radial(pen, 6, -6, 28, "#fff0c2", "#d9a441", "#7a4f17"), 3);
  line(pen, "M14 -11 Q20 0 14 11", INK, 3.5);
  shape(pen, "M14 0 Q8 -8 -12 -7 L-36 0 L-12 7 Q8 8 14 0 Z", color);
  line(pen, "M7 0 H-22", "#ffffff90", 2);
});

function paintBeast(pen: CanvasRenderingContext2D, frame: number, hide: readonly string[], eyes: string): void {
  const swing = Math.sin((frame / GAIT_FRAMES) * TURN);
  const [light = INK, middle = INK, dark = INK] = hide;
  shape(pen, `M-34 -11 Q-58 ${swing * 6} -76 ${swing * 20} Q-58 ${swing * 6 + 12} -34 11 Z`, middle, 3);
  bothSides(pen, (side) => {
    const reach = swing * side * 12;
    shape(pen, oval(-24 - reach, 33, 15, 10), dark, 3);
    for (const y of [36, 44, 52]) shape(pen, `M${34 + reach} ${y - 4} l20 1 l-20 7 Z`, "#f2e6cf", 2);
    shape(pen, oval(18 + reach, 43, 22, 14), middle, 3);
  });
  shape(pen, oval(-6, 0, 40, 39), radial(pen, 2, 0, 48, light, middle, dark), 3);
  bothSides(pen, () => line(pen, "M-28 12 Q-26 22 -19 28 M-12 14 Q-9 25 -2 32", "#00000045", 3));
  for (const x of [4, -12, -28]) shape(pen, `M${x + 6} -7 L${x - 14} 0 L${x + 6} 7 Z`, "#f2e6cf", 2);
  bothSides(pen, () => shape(pen, "M24 12 C28 40 52 38 68 22 C52 27 42 24 40 10 Z", "#f2e6cf"));
  shape(pen, oval(32, 0, 21, 19), radial(pen, 36, 0, 24, light, middle), 3);
  bothSides(pen, () => {
    glow(pen, 42, 8, 14, eyes);
    shape(pen, "M46 3 L44 13 L36 11 Z", eyes, 1.5);
  });
}

export const MONSTER = variants(84, (pen, frame: number) => {
  paintBeast(pen, frame, ["#e0684b", "#a5352c", "#561a1c"], "#ffe45c");
});

export const BRUTE = variants(84, (pen, frame: number) => {
  paintBeast(pen, frame, ["#8d86a8", "#504a6b", "#26223a"], "#ff5a3c");
});

export const SPIDER = variants(84, (pen, frame: number) => {
  bothSides(pen, (side) => {
    [0.55, 1.15, 1.8, 2.4].forEach((rest, leg) => {
      const angle = rest + Math.sin((frame / GAIT_FRAMES) * TURN + leg * Math.PI) * side * 0.2;
      const joint = (radius: number, bend: number) =>
        `${8 + Math.cos(angle + bend) * radius} ${Math.sin(angle + bend) * radius}`;
      const path = `M8 0 L${joint(42, 0)} L${joint(70, leg < 2 ? -0.3 : 0.3)}`;
      line(pen, path, INK, 9);
      line(pen, path, "#8467a8", 4);
    });
    shape(pen, "M28 3 Q46 14 46 2 Q40 7 32 0 Z", "#f2e6cf", 2);
  });
  shape(pen, oval(-24, 0, 30, 25), radial(pen, -20, -4, 34, "#7d5ca6", "#45305f", "#1f152e"), 3);
  shape(pen, "M-8 0 L-17 9 L-24 3 L-35 11 L-44 0 L-35 -11 L-24 -3 L-17 -9 Z", "#a6f04d", 0);
  shape(pen, oval(16, 0, 18, 15), radial(pen, 18, 0, 20, "#7d5ca6", "#33234a"), 3);
  bothSides(pen, () => {
    shape(pen, oval(26, 5, 3.5), "#ff4d5e", 0);
    shape(pen, oval(20, 10, 2.5), "#ff4d5e", 0);
  });
});

export const REMAINS = new Sprite(60, (pen) => {
  shape(pen, oval(0, 0, 58), radial(pen, 0, 0, 58, "#4a0d0dc0", "#4a0d0d90", "#4a0d0d00"), 0);
  const bones = "M-32 -30 L26 30 M-32 30 L26 -30";
  line(pen, bones, INK, 13);
  line(pen, bones, "#d8ccb4", 8);
  shape(pen, "M-8 -17 L-22 -11 V11 L-8 17 A21 21 0 1 0 -8 -17 Z", "#f2e6cf");
  bothSides(pen, () => shape(pen, oval(0, 8.5, 6, 5.5), INK, 0));
  line(pen, "M-21 -4 H-15 M-21 4 H-15", INK, 2);
});
