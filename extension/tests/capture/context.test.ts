import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { localTime } from "../../src/events";
import { cellOf } from "../../src/place";

afterEach(() => vi.restoreAllMocks());

test("a time keeps its instant and states its offset", () => {
  const moments = fc.date({ min: new Date("2000-01-01"), max: new Date("2100-01-01"), noInvalidDate: true });
  const keepsInstant = (moment: Date, quarters: number) => {
    vi.spyOn(moment, "getTimezoneOffset").mockReturnValue(15 * quarters);
    return Date.parse(localTime(moment)) === moment.getTime();
  };
  fc.assert(fc.property(moments, fc.integer({ min: -56, max: 48 }), keepsInstant), { seed: 1 });

  const moment = new Date("2027-01-02T01:00:00Z");
  vi.spyOn(moment, "getTimezoneOffset").mockReturnValue(210);
  expect(localTime(moment)).toBe("2027-01-01T21:30:00.000-03:30");
});

test("a walk of 50 km in any settled latitude crosses about ten cells", () => {
  const degrees = (most: number) => fc.double({ min: -most, max: most, noNaN: true });
  const walks = (latitude: number, longitude: number) => {
    const steps = Array.from({ length: 500 }, (_, step) => step / 10 / 111.2);
    const stretch = 1 / Math.cos((latitude * Math.PI) / 180);
    const north = new Set(steps.map((step) => cellOf(latitude + step, longitude)));
    const east = new Set(steps.map((step) => cellOf(latitude, longitude + step * stretch)));
    return [north, east].every(({ size }) => size >= 10 && size <= 12);
  };
  fc.assert(fc.property(degrees(78), degrees(175), walks), { seed: 1, numRuns: 30 });
});
