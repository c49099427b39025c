import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';
import { Refusal } from '#contracts';
import { describeIssues, fieldProblems } from '../calls/refusals.js';
import { RefusalException } from './problems.js';

/** Checks whatever a route takes with a `schema`. No body at all reads as an empty one. */
export class ValidationPipe implements PipeTransform {
  transform(value: unknown, { schema, type, data: name }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    const { data, error } = schema.safeParse(type === 'body' ? (value ?? {}) : value);
    if (!error) return data;
    const issues = error.issues.map((issue) => ({
      ...issue,
      path: name ? [name, ...issue.path] : issue.path,
    }));
    throw new RefusalException(
      new Refusal('invalid-arguments', describeIssues(issues), { fields: fieldProblems(issues) }),
    );
  }
}
