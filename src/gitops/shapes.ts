import { z } from 'zod';
import { Obstacle } from './obstacle.ts';
import type { Values } from './recipe.ts';
import { isValues } from './yaml/data.ts';

export function shaped<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path = [], message } = result.error.issues[0] ?? {};
  throw new Obstacle(
    'broken',
    `${name} can't be read: ${[z.core.toDotPath(path), message].filter(Boolean).join(': ')}`,
  );
}

/** Go reads null as a field that is not set. */
export const maybe = <T>(schema: z.ZodType<T>) =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional();
export const listOf = <T>(schema: z.ZodType<T>) => z.preprocess((value) => value ?? [], z.array(schema)).default([]);
export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const mapping = z.custom<Values>(isValues, 'expected a mapping');
export const strings = maybe(z.record(z.string(), z.string()));
