// Rules that never finish, which the driver must stop and name.
include "prelude/Constraints.td"

def endless : Dialect<"endless">;
foreach name = ["ping", "pong", "dive"] in def endless_ # name : Op<endless, name, (ins), (outs)>;

def Deeper : Fn<[Int], Int>;
def DeeperStill : Rule<(Deeper $n), [(Add (Deeper (Add $n, 1)), 1)]>;

def EndlessRules : Group;
let group = EndlessRules in {
  def PingToPong : Rule<(endless_ping), [(endless_pong)]>;
  def PongToPing : Rule<(endless_pong), [(endless_ping)]>;
  def Dive : Rule<(endless_dive), [(If (Less 0, (Deeper 0))), (List)]>;
}
def Endless : Phase<[EndlessRules]> { let flag = "endless"; }
