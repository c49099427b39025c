import { Readable } from 'node:stream';
import { Controller, Get, Post, Query, StreamableFile } from '@nestjs/common';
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
import { AuditLog, Names } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { csv } from './csv.js';

const ListQuery = AuditFilter.extend(NumberedPageQuery.shape);
const ExportQuery = AuditFilter.extend({ format: z.enum(['jsonl', 'csv']).default('jsonl') });

/** A page takes the event loop, and so holds up other calls, for a few milliseconds. */
const EXPORT_PAGE = 200;

@Controller('audit')
export class AuditController {
  constructor(
    private readonly audit: AuditLog,
    private readonly names: Names,
  ) {}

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
    const lines =
      format === 'csv'
        ? csv(pages, (ids) => this.names.of(call.organizationId, ids))
        : jsonLines(pages);
    return new StreamableFile(Readable.from(lines), {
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
