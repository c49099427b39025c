import { newImage } from '../../testing/edits.js';
import { Namespace } from '../../testing/namespace.js';

const MOUNTED = { volumeMounts: [{ name: 'data', mountPath: '/data' }] };
const AS_DEVICE = { volumeDevices: [{ name: 'data', devicePath: '/dev/data' }] };

test.each([
  [{ persistentVolumeClaim: { claimName: 'data' } }, true, AS_DEVICE],
  [{ iscsi: { iqn: 'disk', lun: 0, targetPortal: 'san' } }, true, MOUNTED],
  [{ csi: { driver: 'file.csi.azure.com' } }, true, MOUNTED],
  [{ csi: { driver: 'secrets-store.csi.k8s.io', readOnly: true } }, false, MOUNTED],
  [{ emptyDir: {} }, false, MOUNTED],
])('going back past an image on %j needs approval: %s', async (source, isDanger, use) => {
  const namespace = new Namespace();
  namespace.pod.volumes = [{ name: 'data', ...source }];
  Object.assign(namespace.container, use);
  const { dangers } = await namespace.change(newImage).restore();
  expect(dangers.join().includes('persistent volume')).toBe(isDanger);
});
