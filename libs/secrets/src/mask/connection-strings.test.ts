import { Mask } from './index.js';
import { byPerson, maskOf } from './testing/masks.js';

const mask = maskOf();
const HEX = '9f3c1e7ab2d94c60a1b8e5f7d2c40913';

describe.each([
  ['jdbc:postgresql://db.example.test/shop?user=app&password=', 'Tk4mWq9zLp2x', ''],
  ['jdbc:mysql://db/shop?password=', '-Tk4,mW)q9;z', '&useSSL=true'],
  ['jdbc:sqlserver://db:1433;user=app;password=', '{Tk4;m}}Wq9}', ';encrypt=true'],
  ['jdbc:db2://db:50000/shop:user=app;password=', 'Tk4&mWq9', ';'],
  ['jdbc:oracle:thin:app/', 'Tk4mWq9zLp2x', '@//db:1521/shop'],
  ['sqlplus -s app/', 'tiger', '@db'],
  ['https://', HEX, '@git.example.test/shop.git'],
  ['https://', HEX, ':@git.example.test/shop.git'],
  ['https://', 'Tk4mWq9zLp2x', '@o1.ingest.example.test/42'],
  ['nats://', 'xKqPzRtLmWvB', '@queue:4222'],
  ['postgres://app:', 'Tk4/mWq9+z==', '@db/shop'],
  ['postgres://app:', 'voilà-4711', '@db/shop'],
  ['smtp://team@example.test:', 'hunter2', '@mail.example.test:587'],
  ['redis://:', 'hunter2', '@cache:6379/0'],
  ['mongodb://app:', 'hunter2', '@one:27017,two:27017/shop?replicaSet=rs0'],
  ['app:', 'hunter@2', '@tcp(db:3306)/shop'],
  ['proxy app:', 'Tk4mWq9zLp2x', '@proxy.example.test:3128'],
  ['https://api.example.test/v1?key=', HEX, '&page=2'],
  ['https://api.example.test/v1?user=app&pwd=', 'hunter2', '&page=2'],
  ['https://fn.example.test/run?code=', 'Tk4mWq9zLp2x_Rv7n==', ''],
  ['https://blob.example.test/a?sv=2024&sig=', 'Tk4%2BmWq9%3D', '&sp=r'],
  ['https://s3.example.test/a?X-Amz-Expires=60&X-Amz-Signature=', HEX, ''],
  ['http://influx:8086/query?db=shop&u=app&p=', 'hunter2', '&q=x'],
  ['//npm.example.test/:_auth=', 'YXBwOmh1bnRlcjI=', ''],
  ['docker login -u app -p ', 'hunter2', ' registry.example.test'],
  ['sshpass -p ', 'hunter2', ' ssh -p 2222 db'],
  ['https://discord.com/api/webhooks/1234/', HEX, ''],
  ['Server=db.example.test;UID=app;PWD=', 'Rv7nXs3qJd8w', ';'],
  ['Server=db;Uid=app;Pwd=', 'Rv7n,Xs&3q', ''],
  ['Server=db; UID=app; PWD=', '/Rv7nXs3q', '; Encrypt=yes'],
  ['PWD=', 'Rv7n,Xs3q', ';UID=app;Server=db'],
  ['Driver={ODBC Driver 18};Server=db;PWD=', '{Rv7;n Xs}', ';'],
  ['Data Source=db;User ID=app;Password=', 'open sesame (2)', ';Initial Catalog=shop'],
  ['Server=db;Pwd="', 'Rv7;n Xs', '";Port=3306'],
  ["Server=db;Password='", "Rv7''n;Xs", "';Port=3306"],
  ['Endpoint=sb://bus.example.test/;SharedAccessKeyName=root;SharedAccessKey=', 'Rv7n+X/s=', ''],
  ['cache:6380,password=', 'Rv7nXs3q=', ',ssl=True'],
  ['host=db user=app password=', 'Rv7,n;X)s', ' dbname=shop'],
  ['password=', '[Rv7&nXs', ' host=db'],
  ["host=db password='", String.raw`Rv7 n\'Xs`, "' dbname=shop"],
  ['{"uid":"app","pwd":"', 'hunter2', '"}'],
  ['Server=db;PWD=', '/Rv7nXs3q', ';UID=app'],
  ['Server=db;Port=1433;PWD=', 'R:v7nXs3q', ';'],
  ['postgres://app:', 'Tk4mWq9zLp2x/', '@db/shop'],
  ['app:', 'Tk4mWq9zLp2x', '@/shop'],
  ['app:', 'Tk4mWq9zLp2x', '@(db:3306)/shop'],
  ["ALTER USER app PASSWORD '", 'hunter2', "';"],
  ["CREATE USER app IDENTIFIED WITH caching_sha2_password BY '", 'hunter2', "';"],
  ['mysqldump -h db -uroot -p', 'hunter2', ' shop'],
  ['redis-cli -h cache -a ', 'hunter2', ' ping'],
  ['curl -u admin:', 'hunter2', ' https://api.example.test'],
  ["CREATE ROLE app WITH PASSWORD '", 'hunter2', "';"],
  ["{ host: 'api', auth: 'app:", 'hunter2', "', port: 443 }"],
  ['{"proxyAuth":"ann@example.test:', 'hunter:2', '"}'],
  ['BASIC_AUTH=app:', 'hunter2', ' PORT=80'],
  ["get(url, auth=('app', '", 'open sesame', "'))"],
  ["command: { name: 'auth', args: [ '", 'sesame', "' ] }"],
  ["command: {\n    name: 'auth',\n    args: [ 'app', '", 'sesame', "' ]\n  }"],
  ['{"command":"AUTH","args":["', 'sesame', '"]}'],
  ['1798.1 [0 10.0.0.7:51234] "AUTH" "app" "', 'sesame', '"'],
  ['*2\n$4\nAUTH\n$6\n', 'sesame', ''],
  ['*3\n$4\nAUTH\n$3\napp\n$6\n', 'sesame', '\n*1\n$4\nPING'],
  ['"name": "auth",\n  "args": [\n    "app",\n    "', 'sesame', '"\n  ]'],
  ["{ name: 'hello', args: [ '3', 'AUTH', 'app', '", 'sesame', "' ] }"],
  ["('AUTH', '", 'sesame', "')"],
  ['cache:6379> auth ', 'sesame', ''],
  ['redis-cli -h cache AUTH app ', 'sesame', ''],
  ['HELLO 3 AUTH app ', 'sesame', ' SETNAME web'],
  ['AUTH default ', 'sesame', ''],
  ['AUTH ', 'hunter2', ''],
  ['AUTH app ', 'Tk4mWq9zLp2x', ': WRONGPASS invalid username-password pair'],
  ['AUTH PLAIN ', 'AGFwcABodW50ZXIy', ''],
])('%s…', (before, credential, after) => {
  const [text, masked] = [before + credential + after, `${before}••••••${after}`];

  test('loses its credential and no more', async () => {
    expect(await mask.text(`cannot reach ${text}\nretrying`)).toBe(
      `cannot reach ${masked}\nretrying`,
    );
  });

  test('in JSON too', async () => {
    expect(await mask.text(JSON.stringify({ text, ok: 1 }))).toBe(
      JSON.stringify({ text: masked, ok: 1 }),
    );
  });
});

test("SQL Server's N before a quoted password does not show it", async () => {
  expect(await mask.text("CREATE LOGIN app WITH PASSWORD = N'hunter2';")).not.toContain('hunter2');
});

test('a token is hidden before a password that is only a filler', async () => {
  expect(await mask.text(`https://${HEX}:x-oauth-basic@git.example.test`)).toBe(
    'https://••••••:••••••@git.example.test',
  );
});

test.each([
  'ssh://git@git.example.test:22/shop.git',
  'git+ssh://git@git.example.test:shop/web.git@v1',
  'postgres://shop_readonly_2024@db/shop',
  'https://ReadOnlyServiceUser@git.example.test/shop.git',
  'https://ann.miller-smith@git.example.test/shop.git',
  'http://localhost:5173/@vite/client http://[::1]:5173/users/ann@example.test',
  'https://registry.example.test/@shop/web?author=ann@example.test',
  'pulling nginx:1.27a2b3c4@sha256:12',
  'GET /search?key=colour&code=404&sort_key=created_at&auth=required',
  'PWD=/srv/shop OLDPWD=/root',
  String.raw`HOME=/root;PWD=/srv/shop;LANG=C PWD=C:\shop`,
  'ann : TTY=pts/0 ; PWD=/home/ann ; USER=root ; COMMAND=/bin/ls',
  '{"PWD":"/srv/shop"}',
  'sh: pwd: not found',
  'PWD=~/shop',
  'http://localhost:3000?email=ann@example.test http://[::1]:3000?to=ann@example.test',
  "{url:'http://localhost:3000',user:'ann@example.test'}",
  `docker://nginx:1.27@sha256:${HEX}`,
  'mysql -h db -P3306 -uroot -p shop',
  'Server=db;UID=app;PWD=${DB_PASSWORD};',
  'Server=db;Password=;Database=shop',
  "Access denied for user 'app'@'10.0.0.7' (using password: YES)",
  'ERR AUTH <password> called without any password configured for the default user',
  'NOAUTH Authentication required.',
  'AUTH failed',
  'AUTH failed for user42',
  'INFO AUTH user ann2024',
  'AUTH user=ann42',
  'AUTH v2.1.0',
  'AUTH 1500ms',
  '250-AUTH PLAIN LOGIN',
  'AUTH XOAUTH2',
  `auth request ${HEX}`,
  "kinds: ['USER', 'AUTH', 'BILLING']",
  "modules: ['auth', 'billing']",
  "{ auth: 'https://id.example.test', AUTH: 'auth.shop.svc:8080', oauth: 'github:web' }",
  'auth: token:expired',
  `{"auth":"error: no such user"}`,
])('ordinary text is left: %s', async (text) => {
  expect(await mask.text(text)).toBe(text);
});

test('the sentence after a connection string is left', async () => {
  expect(await mask.text('open(Server=db;PWD=Rv7nXs3q): timed out; retrying')).toBe(
    'open(Server=db;PWD=••••••): timed out; retrying',
  );
});

test('everyday words say which variable hid them', async () => {
  const everyday = new Mask([
    { ...byPerson('production'), name: 'NODE_ENV' },
    { ...byPerson('localhost'), name: 'DB_HOST' },
  ]);
  expect(await everyday.text('open config/production.json\nECONNREFUSED localhost:5432')).toBe(
    'open config/••••••(NODE_ENV).json\nECONNREFUSED ••••••(DB_HOST):5432',
  );
});
