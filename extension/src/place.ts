import type { Place } from "./messages";

const CELL_KILOMETRES = 5;
const CELL_DEGREES = CELL_KILOMETRES / 111.2;

/** Names the cell of about 5 by 5 km that holds a point, by its centre. */
export function cellOf(latitude: number, longitude: number): string {
  const centre = (degrees: number, step: number) => (Math.floor(degrees / step) + 0.5) * step;
  const north = centre(latitude, CELL_DEGREES);
  // Meridians close in towards the poles, so a cell spans more of them there.
  const span = Math.min(360, CELL_DEGREES / Math.abs(Math.cos((north * Math.PI) / 180)));
  return `${north.toFixed(2)},${centre(longitude, span).toFixed(2)}`;
}

/** Asks the browser where this device is. The exact position goes no further than this function. */
export function locate(): Promise<Place> {
  return new Promise((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve({ kind: "cell", cell: cellOf(coords.latitude, coords.longitude) }),
      reject,
      { timeout: 20_000, maximumAge: 600_000 },
    ),
  );
}

export function placeName(place: Place): string {
  if (place.kind === "cell") return place.cell;
  return (place.kind === "label" && place.label.trim()) || Intl.DateTimeFormat().resolvedOptions().timeZone;
}
