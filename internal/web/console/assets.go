package console

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
)

//go:embed assets
var assets embed.FS

var assetHashes = sync.OnceValue(func() map[string]string {
	hashes := map[string]string{}
	entries, _ := assets.ReadDir("assets")
	for _, entry := range entries {
		content, _ := assets.ReadFile("assets/" + entry.Name())
		hashes[entry.Name()] = fmt.Sprintf("%.6x", sha256.Sum256(content))
	}
	return hashes
})

// asset is the address of a file in assets/. It changes with the content.
func asset(name string) string { return "/assets/" + name + "?v=" + assetHashes()[name] }

func sendAsset(c echo.Context) error {
	hash, exists := assetHashes()[c.Param("name")]
	if !exists {
		return echo.ErrNotFound
	}
	// During an upgrade another instance's page may ask for another version.
	if c.QueryParam("v") == hash {
		c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(c.Response(), c.Request(), assets, "assets/"+c.Param("name"))
	return nil
}
