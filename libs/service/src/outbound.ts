/** The start of another server's answer. The rest is never downloaded. */
export async function readUpTo(
  { body }: { body: AsyncIterable<Uint8Array> | null },
  maxBytes: number,
): Promise<{ text: string; cut: boolean }> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > maxBytes) break;
  }
  const text = Buffer.concat(chunks, Math.min(bytes, maxBytes)).toString();
  return { text, cut: bytes > maxBytes };
}

/** Why a `fetch` failed, such as ECONNREFUSED. Its message may quote an address or a header. */
export function failureCode(error: unknown): string {
  const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  return cause?.code ?? name;
}
