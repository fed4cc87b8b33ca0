#!/bin/sh
# Tries the .deb and the portable archive in a bare Debian root with no Python, as an ordinary user with no
# network: sudo installers/linux/check.sh DEB ARCHIVE BOOK FOLDER
# It needs debootstrap, iproute2, xvfb, x11-apps and netpbm. Screenshots and the root are left in FOLDER;
# FOLDER/bare is used again on the next run. On a busy machine, raise SECONDS_TO_OPEN.
set -eu
deb=$(realpath "$1") archive=$(realpath "$2") book=$(realpath "$3")
mkdir -p "$4"
cd "$4"
root=$PWD/root
screen='' window=''
trap 'kill $screen $window 2>/dev/null || true' EXIT

# The kernel makes no user namespace under chroot, and Chromium's sandbox needs one. So the root is entered
# as a container's is. Its mounts are private, and end with it.
# shellcheck disable=SC2016
enter='mount --bind "$0" "$0" && cd "$0" && mount -t proc proc proc && mount -t tmpfs shm dev/shm &&
    mount --bind /tmp/.X11-unix tmp/.X11-unix && pivot_root . mnt && umount -l mnt &&
    exec env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"'
as_root() { unshare --mount --pid --kill-child sh -c "$enter" "$root" "$@"; }
as_reader() {
    unshare --mount --pid --kill-child --net sh -c "ip link set lo up && $enter" "$root" \
        HOME=/home/reader DISPLAY="$display" \
        setpriv --reuid=reader --regid=reader --init-groups sh -ec "cd; $1"
}
apt_get() { as_root apt-get -qq -y --no-install-recommends "$@" >>apt.log 2>&1 || { tail apt.log; exit 1; }; }
readers_data() { (cd "$root/home/reader" && find .local/share/glossline -type f -exec cksum {} + | sort); }
passed() { echo "== $1"; }

# The screen is outside, or its packages could stand in for ones that the .deb forgot to ask for.
rm -f display apt.log
Xvfb -displayfd 3 -screen 0 1140x820x24 -nolisten tcp 3>display 2>/dev/null &
screen=$!
[ -d bare ] || debootstrap --variant=minbase bookworm bare >debootstrap.log
rm -rf root
cp -a bare root
mkdir -m 1777 root/tmp/.X11-unix
cp "$deb" root/tmp/glossline.deb
until [ -s display ]; do sleep 1; done
display=:$(cat display)

as_root useradd --create-home reader
install -m 644 -D -t root/tmp/books "$book"

apt_get update
apt_get install /tmp/glossline.deb
[ -z "$(find root/usr/bin -name 'python*')" ]
as_reader 'cd /usr/share/doc/glossline/licences; cat Glossline.txt qt/NOTICE.txt rust/README.txt >/dev/null'
passed "installed, with no Python and with the licences"

as_reader 'glossline --smoke-test smoke.png'
cp root/home/reader/smoke.png deb-smoke.png
passed "the .deb passes the smoke test"

as_reader 'glossline known add mire'
as_reader "glossline /tmp/books/* & sleep ${SECONDS_TO_OPEN:-20}; touch shown; sleep 5; kill \$!" &
window=$!
until [ -e root/home/reader/shown ]; do sleep 1 && kill -0 $window; done
xwd -display "$display" -root -silent | xwdtopnm 2>/dev/null | pnmtopng >deb-book.png
wait $window
passed "the book is on the screen in $PWD/deb-book.png"

before=$(readers_data)
dpkg-deb --raw-extract "$deb" newer
sed -i 's/^Version: .*/&+1/' newer/DEBIAN/control
dpkg-deb -Znone --build newer root/tmp/newer.deb >/dev/null
rm -r newer
apt_get install /tmp/newer.deb
as_root dpkg-query --show glossline | grep -q '+1$'
[ "$(readers_data)" = "$before" ]
[ "$(as_reader 'glossline known list')" = mire ]
passed "an upgrade keeps the reader's data"

before=$(readers_data)
apt_get purge glossline
[ -z "$(find root -iname '*glossline*' ! -path 'root/home/*' ! -path 'root/tmp/*')" ]
[ "$(readers_data)" = "$before" ]
passed "a purge removes the program and keeps the reader's data"

mkdir "root/home/reader/my programs"
tar -xf "$archive" -C "root/home/reader/my programs"
# Chromium's own translations are left out, so this run is in another language.
as_reader '"my programs/glossline/add-to-desktop"; LANGUAGE=zh_TW LANG=zh_TW.UTF-8 .local/bin/glossline --smoke-test smoke.png'
cp root/home/reader/smoke.png portable-smoke.png
[ "$(as_reader '.local/bin/glossline known list')" = mire ]
as_reader '"my programs/glossline/add-to-desktop" --remove'
[ ! -e root/home/reader/.local/share/applications/glossline.desktop ]
passed "the portable archive passes the smoke test, and finds the same data"

as_root dpkg --force-depends --remove libnss3 >>apt.log 2>&1
as_reader '"my programs/glossline/glossline"' 2>&1 | grep 'sudo apt install libnss3'
passed "the portable archive names a package that the window lacks"
