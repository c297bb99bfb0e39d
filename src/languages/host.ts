// What the executor asks of a language about the machine that runs its checks.
export interface HostRules {}
