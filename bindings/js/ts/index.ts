/**
 * An exact, deterministic physics engine for things that slide or roll across a floor and stop.
 * Importing it loads the WebAssembly module; there is nothing else to set up.
 * @module
 */

export { MasatsuError } from "./error.js";
export { Friction, compare } from "./friction.js";
export type {
  AimOptions,
  BatchOptions,
  BodiesChanges,
  BodiesOptions,
  BodyChanges,
  BodyOptions,
  CastOptions,
  Coefficient,
  DriveOptions,
  FloorChanges,
  HeightMap,
  HoleOptions,
  Key,
  Limit,
  ReportOptions,
  SampleOptions,
  SeedOptions,
  SeparateOptions,
  ShapedHoleOptions,
  Spin,
  SpinOptions,
  SpotOptions,
  StrikeOptions,
  SurfaceOptions,
  Vector,
  Vectors,
  WallChanges,
  WallMotionOptions,
  WallOptions,
  WorldOptions,
  ZoneChanges,
  ZoneOptions,
} from "./options.js";
export type {
  Aimed,
  Body,
  Drive,
  Heights,
  Hit,
  Hole,
  Launch,
  Motion,
  Outcomes,
  Piece,
  Point,
  Pose,
  Prediction,
  Shape,
  Shot,
  ShotError,
  Slide,
  Summary,
  Surface,
  TimedShot,
  Wall,
  WallMotion,
  WorldEvent,
  Zone,
} from "./records.js";
export { BUILT_INS, World } from "./world.js";
