import { Controller, Get } from '@nestjs/common';
import { describeApp, Description, Diagnosis, Refusal } from '#contracts';
import { Apps } from '#store';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';
import { Diagnoses } from './diagnoses.js';

@Controller('apps/:id')
export class DiagnosisController {
  constructor(
    private readonly apps: Apps,
    private readonly diagnoses: Diagnoses,
  ) {}

  @Get('diagnosis')
  @Route(
    { name: 'diagnose_app', permission: 'read' },
    'Find out why an app is not working',
    Diagnosis,
  )
  async diagnose(@PathParam() id: string, @Call() call: MemberCall): Answer<Diagnosis> {
    const found = await this.apps.find(call.scope, id);
    return found instanceof Refusal ? found : this.diagnoses.of(found, call);
  }

  @Get('description')
  @Route(
    describeApp,
    'Show how an app runs: instances, containers, Services and config',
    Description,
  )
  describe(@PathParam() app: string, @Call() call: MemberCall): Answer<Description> {
    return call.send(describeApp, { app });
  }
}
