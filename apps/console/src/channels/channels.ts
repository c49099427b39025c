import { api } from '../api/client';
import { allPages } from '../api/pages';
import type { Channel } from '../api/types';

export const allChannels = (): Promise<Channel[]> =>
  allPages((cursor) => api.GET('/channels', { params: { query: { cursor, limit: 200 } } }));
