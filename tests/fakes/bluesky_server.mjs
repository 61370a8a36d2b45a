// Bluesky's own server, with one account. Run it in a folder where @atproto/dev-env is installed.
// It listens on loopback, and every service that it could call is a port of its own.
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { Server } from 'node:net'
import { pathToFileURL } from 'node:url'

const listen = Server.prototype.listen
Server.prototype.listen = function (port, ...rest) {
  return listen.call(this, port, '127.0.0.1', ...rest.filter((x) => typeof x === 'function'))
}
const stub = createServer((_, response) => response.writeHead(501).end())
await new Promise((ready) => stub.listen(0, ready))
const nowhere = `http://127.0.0.1:${stub.address().port}`

const entry = createRequire(`${process.cwd()}/`).resolve('@atproto/dev-env')
const load = (name) => import(new URL(name, pathToFileURL(entry)))
const plc = await (await load('plc.js')).TestPlc.create({})
const pds = await (await load('pds.js')).TestPds.create({
  didPlcUrl: `http://127.0.0.1:${plc.port}`,
  bskyAppViewUrl: nowhere,
  bskyAppViewCdnUrlPattern: `${nowhere}/%s/%s/%s`,
  modServiceUrl: nowhere,
  crawlers: [],
})
const agent = pds.getAgent()
await agent.createAccount({ handle: 'ada.test', email: 'ada@example.test', password: 'main-password' })
const { data } = await agent.com.atproto.server.createAppPassword({ name: 'byline' })
console.log(JSON.stringify({ url: `http://127.0.0.1:${pds.port}`, password: data.password }))
process.stdin.on('end', () => process.exit()).resume()
