//go:build integration && linux

package cluster

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sys/unix"
)

var useTmpfs = flag.Bool("tmpfs", os.Geteuid() == 0, "fill a tmpfs, which takes the right to mount one; otherwise limit the servers' file size")

// program finds an installed program, also where Debian keeps it off a user's PATH.
func program(t testing.TB, name string) string {
	t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name)
	for _, candidate := range append([]string{name, "/usr/sbin/" + name}, debian...) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	t.Fatalf("%s is not on PATH; .ci/install installs it", name)
	return ""
}

// publicDir is a folder that another user may use, with a path short enough for a socket.
func publicDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "munjigi-cluster")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	must(t, os.Chmod(dir, 0o777))
	return dir
}

func freePorts(t testing.TB, n int) (ports []string) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer func() { _ = listener.Close() }()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

const diskSize = 192 << 20

// disk is a folder in which writing can be made to fail.
type disk struct {
	dir     string
	mounted bool
}

func newDisk(t testing.TB) disk {
	d := disk{dir: publicDir(t)}
	d.mounted = *useTmpfs && unix.Mount("tmpfs", d.dir, "tmpfs", 0, fmt.Sprint("size=", diskSize)) == nil
	if d.mounted {
		t.Cleanup(func() { must(t, unix.Unmount(d.dir, unix.MNT_DETACH)) })
	} else {
		t.Log("without a tmpfs, a full disk is a file size limit of 0 on the servers, and PostgreSQL is spared")
	}
	return d
}

// fill makes writes fail until free is called. Only a tmpfs is ever written to.
func (d disk) fill(writers []instance) (free func() error, err error) {
	if !d.mounted {
		limit := func(size uint64) (err error) {
			for _, writer := range writers {
				if life, _ := writer.present(); writer.running() {
					failure := unix.Prlimit(life.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil)
					if !errors.Is(failure, unix.ESRCH) {
						err = errors.Join(err, failure)
					}
				}
			}
			return err
		}
		return func() error { return limit(unix.RLIM_INFINITY) }, limit(0)
	}
	ballast := filepath.Join(d.dir, "ballast")
	free = func() error { return os.Remove(ballast) }
	if err := os.WriteFile(ballast, make([]byte, diskSize), 0o600); !errors.Is(err, unix.ENOSPC) {
		return free, errors.Join(errors.New("the disk did not fill"), err)
	}
	return free, nil
}

// postgres is a database server of the test's own, on a Unix socket.
type postgres struct {
	*process
	url string
}

func startPostgres(t testing.TB, on disk, password string) *postgres {
	data, socket := filepath.Join(on.dir, "postgres"), publicDir(t)
	initdb := newProcess(t, "initdb", syscall.SIGKILL, program(t, "initdb"),
		"-D", data, "-U", "munjigi", "-A", "trust", "-E", "UTF8", "--locale=C", "--wal-segsize=1", "--no-sync")
	server := newProcess(t, "postgres", syscall.SIGQUIT, program(t, "postgres"),
		"-D", data, "-k", socket, "-c", "listen_addresses=", "-c", "shared_buffers=16MB", "-c", "min_wal_size=2MB", "-c", "max_wal_size=16MB")
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		nobody, err := user.Lookup("nobody")
		must(t, err)
		id, err := strconv.ParseUint(nobody.Uid, 10, 32)
		must(t, err)
		initdb.user = &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
		server.user = initdb.user
	}
	p := &postgres{server, "postgres://munjigi:" + password + "@/postgres?host=" + socket}
	if initdb.start(); !initdb.wait() || !p.revive() {
		t.Fatal("PostgreSQL did not start")
	}
	return p
}

func (p *postgres) revive() bool {
	return p.supervise(func() bool {
		conn, err := pgx.Connect(p.t.Context(), p.url)
		return err == nil && conn.Close(p.t.Context()) == nil
	})
}

// startS3 runs SeaweedFS with one bucket, and returns the settings that use it.
func startS3(t testing.TB) []string {
	const key, secret = "cluster-test", "cluster-test-secret"
	dir, ports := publicDir(t), freePorts(t, 8)
	identities := filepath.Join(dir, "s3.json")
	must(t, os.WriteFile(identities, fmt.Appendf(nil,
		`{"identities":[{"name":"munjigi","credentials":[{"accessKey":%q,"secretKey":%q}],"actions":["Read","Write","List"]}]}`, key, secret), 0o600))
	command := []string{
		program(t, "weed"), "-logtostderr", "server", "-dir=" + dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1",
		"-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=16", "-volume.max=32", "-volume.minFreeSpace=1MiB",
		"-filer", "-filer.localSocket=" + dir + "/filer.sock",
		"-s3", "-s3.config=" + identities, "-s3.port.iceberg=0", "-s3.localSocket=" + dir + "/s3.sock",
	}
	for i, part := range []string{"s3", "filer", "master", "volume"} {
		command = append(command, "-"+part+".port="+ports[i], "-"+part+".port.grpc="+ports[i+4])
		t.Cleanup(func() { _ = os.Remove("/tmp/seaweedfs-" + part + "-grpc-" + ports[i+4] + ".sock") }) // no flag moves it
	}
	s3, filer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	newProcess(t, "seaweedfs", syscall.SIGKILL, command...).startUntil(func() bool {
		return answers(t, http.MethodGet, s3+"/healthz") && answers(t, http.MethodPut, filer+"/buckets/files/first")
	})
	return []string{
		"MUNJIGI_BLOB_URL=s3://files?region=us-east-1&use_path_style=true&endpoint=" + s3,
		"AWS_ACCESS_KEY_ID=" + key, "AWS_SECRET_ACCESS_KEY=" + secret, "AWS_EC2_METADATA_DISABLED=true",
	}
}

// startNginx returns the address of a proxy that has no setting but where its files and upstream are.
func startNginx(t testing.TB, upstream string) string {
	dir, address := publicDir(t), "127.0.0.1:"+freePorts(t, 1)[0]
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, `
		daemon off; master_process off; user root; pid %[1]s/pid; error_log stderr;
		events {}
		http {
			access_log off;
			client_body_temp_path %[1]s; proxy_temp_path %[1]s; fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
			server { listen %[2]s; location / { proxy_pass http://%[3]s; } }
		}`, dir, address, upstream), 0o600))
	newProcess(t, "nginx", syscall.SIGKILL, program(t, "nginx"), "-e", "stderr", "-c", filepath.Join(dir, "nginx.conf")).
		startUntil(func() bool { return answers(t, http.MethodGet, "http://"+address+"/healthz") })
	return address
}

func answers(t testing.TB, method, url string) bool {
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(strings.Repeat("x", 4096)))
	must(t, err)
	response, err := http.DefaultClient.Do(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode < http.StatusMultipleChoices
}
