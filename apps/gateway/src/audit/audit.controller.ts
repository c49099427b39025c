import { Readable } from 'node:stream';
import { Controller, Get, Post, Query, StreamableFile } from '@nestjs/common';
import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import {
  AuditFilter,
  AuditView,
  CallCounts,
  ChainReport,
  NumberedPageQuery,
  type Page,
  pageOf,
  verifyAudit,
} from '#contracts';
import { AuditLog } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';

const ListQuery = AuditFilter.extend(NumberedPageQuery.shape);
const ExportQuery = AuditFilter.extend({ format: z.enum(['jsonl', 'csv']).default('jsonl') });

/** A page takes the event loop, and so holds up other calls, for a few milliseconds. */
const EXPORT_PAGE = 200;
const COLUMNS = AuditView.keyof().options;

@Controller('audit')
export class AuditController {
  constructor(private readonly audit: AuditLog) {}

  @Get()
  @Route({ name: 'list_audit', permission: 'read' }, 'List audit rows', pageOf(AuditView))
  list(
    @Query({ schema: ListQuery }) query: z.infer<typeof ListQuery>,
    @Call() call: MemberCall,
  ): Answer<Page<AuditView>> {
    return this.audit.list(call.organizationId, query);
  }

  @Get('calls-by-hour')
  @Route(
    { name: 'count_calls', permission: 'read' },
    "Count agents' calls in each of the last 24 hours",
    pageOf(CallCounts),
  )
  async callsByHour(@Call() call: MemberCall): Answer<Page<CallCounts>> {
    return { items: await this.audit.callsByHour(call.organizationId), next: null };
  }

  @Get('export')
  @Route({ name: 'export_audit', permission: 'read' }, 'Download audit rows as JSON Lines or CSV')
  export(
    @Query({ schema: ExportQuery }) { format, ...filter }: z.infer<typeof ExportQuery>,
    @Call() call: MemberCall,
  ): StreamableFile {
    const pages = this.pages(call.organizationId, filter);
    return new StreamableFile(Readable.from(format === 'csv' ? csv(pages) : jsonLines(pages)), {
      type: format === 'csv' ? 'text/csv; charset=utf-8' : 'application/jsonl',
      disposition: `attachment; filename="audit.${format}"`,
    });
  }

  @Post('verify')
  @Route(verifyAudit, "Check the audit log's hash chain", ChainReport, { timeLimit: false })
  verify(@Call() call: MemberCall): Answer<ChainReport> {
    return call.send(verifyAudit, {});
  }

  private async *pages(organizationId: string, filter: AuditFilter): AsyncGenerator<AuditView[]> {
    let cursor: string | undefined;
    do {
      const { items, next } = await this.audit.list(organizationId, {
        ...filter,
        limit: EXPORT_PAGE,
        cursor,
      });
      yield items;
      cursor = next ?? undefined;
    } while (cursor);
  }
}

async function* jsonLines(pages: AsyncIterable<AuditView[]>): AsyncGenerator<string> {
  for await (const rows of pages) yield rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

/** A cell that a spreadsheet would run as a formula is escaped. */
async function* csv(pages: AsyncIterable<AuditView[]>): AsyncGenerator<string> {
  yield stringify([COLUMNS]);
  for await (const rows of pages)
    yield stringify(rows, { columns: COLUMNS, escape_formulas: true });
}
