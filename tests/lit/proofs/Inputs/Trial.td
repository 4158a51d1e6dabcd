include "passes/ToSPIRV.td"

// Each rule has a phase of its own, so that none overlaps another.
multiclass Trial<dag match, list<dag> steps> {
  def NAME # Group : Group;
  def NAME # Phase : Phase<[!cast<Group>(NAME # "Group")]>;
  def NAME : Rule<match, steps> { let group = !cast<Group>(NAME # "Group"); }
}
