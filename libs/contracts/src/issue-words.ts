import { z } from 'zod';

type Issue<Code = string> = Extract<z.core.$ZodRawIssue, { code: Code }>;

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};

const FORMATS: Record<string, string> = {
  url: 'a whole address, such as https://example.com/path',
  datetime: 'an ISO 8601 time, such as 2027-01-31T09:00:00Z',
  hostname: 'a host name, such as shop.example.com',
};

const UNITS: Record<string, string> = { string: 'character', array: 'item' };

const oneOf = (values: readonly unknown[]): string =>
  `Must be ${values.length > 1 ? 'one of ' : ''}${values.map(String).join(', ')}`;

function sizeWords(issue: Issue<'too_small' | 'too_big'>): string {
  const isLeast = issue.code === 'too_small';
  const bound = isLeast ? issue.minimum : issue.maximum;
  const unit = UNITS[issue.origin];
  if (!unit) {
    if (issue.inclusive) return `Must be ${bound} or ${isLeast ? 'more' : 'less'}`;
    return `Must be ${isLeast ? 'more' : 'less'} than ${bound}`;
  }
  if (isLeast && bound === 1) return 'Must not be empty';
  const limit = issue.exact ? 'exactly' : `at ${isLeast ? 'least' : 'most'}`;
  return `Must have ${limit} ${bound} ${unit}${bound === 1 ? '' : 's'}`;
}

/** What is wrong with a field whose schema has no words of its own. It never quotes a value. */
function wordsFor(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return 'Is required';
      return `Must be ${TYPES[issue.expected] ?? 'an object, with named fields'}`;
    case 'too_small':
    case 'too_big':
      return sizeWords(issue);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_format':
      return `Must be ${FORMATS[issue.format] ?? 'written in another form'}`;
    case 'invalid_union':
      return Array.isArray(issue.options)
        ? oneOf(issue.options)
        : 'Has none of the forms that it may have';
    case 'invalid_key':
      return issue.issues[0]?.message ?? 'Cannot be a name here';
    case 'unrecognized_keys':
      return unknownFields(issue.keys);
    case 'custom':
    case 'invalid_element':
    case 'not_multiple_of':
      return 'Cannot have this value';
  }
}

/** Only what looks like a field's name is quoted: anything else may be a misplaced value. */
function unknownFields(keys: string[]): string {
  const names = keys.filter((key) => /^[a-z][a-zA-Z_]{0,23}$/.test(key)).slice(0, 5);
  return names.length > 0 ? `Unknown field ${names.join(', ')}` : 'Unknown field';
}

// For every schema at once, so that a new one cannot bring zod's own wording to people.
z.config({ customError: wordsFor });
