// Command dist cross-compiles brainwatch into dist/, as archives with a file of checksums. It needs nothing but Go.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: dist VERSION [FILE_OR_DIRECTORY_TO_INCLUDE…]")
	}
	if err := release(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func release(version string, extras []string) error {
	if err := errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o777)); err != nil {
		return err
	}
	var sums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, archive, err := build(version, system, processor, extras)
			if err == nil {
				err = os.WriteFile(filepath.Join("dist", name), archive, 0o666)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, processor, err)
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		}
	}
	fmt.Printf("%s", sums)
	return os.WriteFile(filepath.Join("dist", "checksums.txt"), sums, 0o666)
}

func build(version, system, processor string, extras []string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	name = fmt.Sprintf("brainwatch-%s-%s-%s", version, system, processor)
	top := filepath.Join(stage, name)
	linkerFlags := "-ldflags=-s -w -X brainwatch/internal/version.release=" + version
	compiler := exec.Command("go", "build", "-trimpath", linkerFlags, "-o", top+"/", "./cmd/brainwatch")
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	compiler.Stderr = os.Stderr
	err = compiler.Run()
	for _, extra := range extras {
		err = errors.Join(err, include(extra, filepath.Join(top, filepath.Base(extra))))
	}
	if err != nil {
		return "", nil, err
	}
	extension, archive, err := pack(os.DirFS(stage), system)
	return name + extension, archive, err
}

func include(from, to string) error {
	if info, err := os.Stat(from); err == nil && info.IsDir() {
		return os.CopyFS(to, os.DirFS(from))
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, data, 0o666))
}

func pack(files fs.FS, system string) (extension string, archive []byte, err error) {
	var out bytes.Buffer
	if system == "windows" {
		zipped := zip.NewWriter(&out)
		err = errors.Join(zipped.AddFS(files), zipped.Close())
		return ".zip", out.Bytes(), err
	}
	compressed := gzip.NewWriter(&out)
	tarred := tar.NewWriter(compressed)
	err = errors.Join(tarred.AddFS(files), tarred.Close(), compressed.Close())
	return ".tar.gz", out.Bytes(), err
}
