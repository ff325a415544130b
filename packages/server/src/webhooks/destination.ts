import { BlockList, isIPv6 } from "node:net";

function listOf(subnets: string[]): BlockList {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [address, prefix] = subnet.split("/") as [string, string];
    list.addSubnet(address, Number(prefix), isIPv6(address) ? "ipv6" : "ipv4");
  }
  return list;
}

/** Link-local, where clouds hand out a machine's credentials; two more such services; unspecified; and multicast. */
const NEVER = listOf([
  "169.254.0.0/16",
  "fe80::/10",
  "100.100.100.200/32",
  "fd00:ec2::/32",
  "0.0.0.0/8",
  "::/128",
  "224.0.0.0/3",
  "ff00::/8",
]);

/** Loopback and private networks, where a fleet's own systems live. */
const NEARBY = listOf([
  "127.0.0.0/8",
  "::1/128",
  "10.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "100.64.0.0/10",
  "fc00::/7",
]);

/** Says why events must not be sent to an IP address, if that is so. */
export type Guard = (address: string, protocol: string) => string | undefined;

export function objectionTo(address: string, protocol: string): string | undefined {
  const family = isIPv6(address) ? "ipv6" : "ipv4";
  if (NEVER.check(address, family)) return `${address} is a link-local or reserved address: use the receiver's own`;
  if (protocol === "https:" || NEARBY.check(address, family)) return undefined;
  return `${address} is on the public internet: use https`;
}

/** A URL's host, without the brackets of an IPv6 address. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}
