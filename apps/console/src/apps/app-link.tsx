export { Name as AppPath, NameLink as AppLink } from '../names/name';
