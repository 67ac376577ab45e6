# From `rootsmith list --targets --json`: each port at its oldest glibc, at 2.28 where that is later, and for musl.
.targets[] |
if .libc == "musl" then .name
else "\(.name).\(.oldest_glibc)", (select(.oldest_glibc < "2.28" and (.sysroots | any(. >= "2.28"))) | "\(.name).2.28")
end
